package deliberate.internal.erase;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.audit.Adoption;
import deliberate.internal.audit.ListedRun;
import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunIntegrity;
import deliberate.internal.check.RunReport;
import deliberate.internal.erasure.ErasedRun;
import deliberate.internal.erasure.ErasedValue;
import deliberate.internal.journal.Journal;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.record.RunSource;
import deliberate.internal.signing.VerifyingKey;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the runs that hold a value, and verifies each, so that an erasure never puts a good seal on
 * a run that somebody has changed.
 *
 * @param trusted the keys whose signatures an erasure may replace with its own
 */
public record ValueSearch(
    RunSource source, Ledger ledger, ErasedValue value, List<VerifyingKey> trusted) {
  /**
   * A run that holds the value.
   *
   * @param hash of its last line
   * @param obstacle why it cannot be rewritten, and what to do; null if it can be
   */
  public record Match(
      String name,
      String hash,
      boolean isSigned,
      boolean isOfFirstRelease,
      @Nullable String obstacle) {
    public String id() {
      return RunSource.id(name);
    }

    Match stoppedBy(String cause) {
      return new Match(name, hash, isSigned, isOfFirstRelease, cause);
    }
  }

  /**
   * What a search found.
   *
   * @param keepers how many runs have the value in a field that no erasure changes
   * @param erasedBefore the runs that an earlier erasure rewrote
   * @param unlisted the ids of the matches that the ledger has yet to adopt
   */
  public record Found(
      List<Match> matches, long keepers, List<String> erasedBefore, Set<String> unlisted) {}

  public Found find(DoubleConsumer progress) throws IOException {
    List<Match> matches = new ArrayList<>();
    List<String> erasedBefore = new ArrayList<>();
    long keepers = 0;
    List<String> names = source.names();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      boolean changes = false;
      boolean keeps = false;
      String last = "";
      try (var reader = new BufferedReader(new InputStreamReader(source.open(name), UTF_8))) {
        for (String line = reader.readLine(); line != null; line = reader.readLine()) {
          if (value.isIn(line)) {
            String left = isJson(line) ? ErasedRun.erased(line, value) : "";
            changes |= !left.equals(line);
            keeps |= value.isIn(left);
          }
          last = line;
        }
        if (changes) {
          matches.add(verify(name));
        }
      } catch (NoSuchFileException prunedMeanwhile) {
        // It holds nothing now.
      } catch (IOException e) {
        matches.add(new Match(name, "", false, false, "it cannot be read: " + Journal.cause(e)));
      }
      keepers += keeps ? 1 : 0;
      if (last.contains("\"erasures\":[")) {
        erasedBefore.add(name);
      }
      progress.accept((i + 1.0) / names.size());
    }
    Set<String> unlisted = new HashSet<>();
    return new Found(againstLedger(matches, unlisted), keepers, erasedBefore, unlisted);
  }

  private Match verify(String name) throws IOException {
    RunReport run = RunChecker.check(source, name);
    boolean isOld = Adoption.isOfFirstRelease(source, run);
    return new Match(name, run.lastHash(), run.signer() != null, isOld, obstacle(run));
  }

  private @Nullable String obstacle(RunReport run) {
    VerifyingKey signer = run.signer();
    if (run.foreign() || run.integrity() == RunIntegrity.UNCHAINED) {
      return "it is not a run with a chain; edit or remove it yourself";
    } else if (run.integrity() == RunIntegrity.OPEN) {
      return "it is still open; let its process end, or run `deliberate recover` if that has died";
    } else if (!run.valid()) {
      return "it fails `deliberate validate`, and a new seal would hide that";
    } else if (signer != null && !trusted.contains(signer)) {
      return "it was sealed by another key, "
          + signer.base64()
          + "; if that was yours, give it with --pubkey";
    }
    return run.counts().of(RunCounts.Topic.EVENT).of(ErasedRun.EVENT) == 0
        ? null
        : "it is the record of an erasure, which is never changed";
  }

  /** A chain shows nothing of a run that was written afresh; the ledger does. */
  private List<Match> againstLedger(List<Match> matches, Set<String> unlisted) throws IOException {
    Set<String> ids = matches.stream().map(Match::id).collect(Collectors.toSet());
    Map<String, ListedRun> listed = new HashMap<>();
    ledger.read(
        Ledger.START,
        entry -> {
          if (ids.contains(entry.run())) {
            listed.computeIfAbsent(entry.run(), unused -> new ListedRun()).add(entry);
          }
        });
    String differs = "the ledger does not list it as it is now; `deliberate audit` says more";
    List<Match> checked = new ArrayList<>();
    for (Match match : matches) {
      ListedRun run = listed.get(match.id());
      if (run == null) {
        unlisted.add(match.id());
      }
      boolean fits = run == null ? match.isOfFirstRelease() : run.accountsFor(match.hash());
      checked.add(fits || match.obstacle() != null ? match : match.stoppedBy(differs));
    }
    return checked;
  }

  private static boolean isJson(String line) {
    try {
      return Json.parse(line) != null;
    } catch (JsonException tornOrForeign) {
      return false;
    }
  }
}
