package deliberate.internal.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.audit.AuditFinding.Kind;
import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunIntegrity;
import deliberate.internal.check.RunReport;
import deliberate.internal.erasure.ErasedRun;
import deliberate.internal.journal.Journal;
import deliberate.internal.ledger.LedgerEntry.Erased;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import deliberate.internal.signing.VerifyingKey;
import deliberate.internal.text.ReadableNumbers;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Checks that each prune and erasure stands in the event run that its entry names, and lists it.
 * They are gathered first, so that an event run is read once for all its runs.
 */
final class EventCheck {
  private static final Pattern RUN_ID = Pattern.compile("\"run_id\":\"([^\"]+)\"");

  /** {@code erasure} is null for a prune. */
  private record Claim(String run, @Nullable Erased erasure, boolean isCarriedOut) {
    boolean standsIn(ParsedRecord event, String line) {
      return erasure == null
          ? event.is(RecordField.TYPE, "prune")
          : event.is(RecordField.TYPE, ErasedRun.EVENT)
              && line.contains(erasure.oldHash())
              && line.contains(erasure.newHash());
    }
  }

  private final RunAudit runs;
  private final Consumer<AuditFinding> findings;
  private final Map<String, List<Claim>> byEvent = new TreeMap<>();

  EventCheck(RunAudit runs, Consumer<AuditFinding> findings) {
    this.runs = runs;
    this.findings = findings;
  }

  /** {@code found} is null if the run is gone. */
  void add(String run, ListedRun listed, @Nullable RunReport found) {
    for (String event : listed.pruneEvents) {
      claim(event, new Claim(run, null, found == null));
    }
    List<Erased> done = found == null ? listed.erasures : listed.erasuresUpTo(found.lastHash());
    for (Erased erasure : listed.erasures) {
      claim(erasure.event(), new Claim(run, erasure, done != null && done.contains(erasure)));
    }
  }

  void finish() {
    byEvent.forEach(this::check);
  }

  private void claim(String event, Claim claim) {
    byEvent.computeIfAbsent(event, unused -> new ArrayList<>()).add(claim);
  }

  private void check(String event, List<Claim> claims) {
    Map<String, List<Claim>> open = new TreeMap<>();
    for (Claim claim : claims) {
      open.computeIfAbsent(claim.run(), unused -> new ArrayList<>(1)).add(claim);
    }
    String fault;
    try {
      RunReport report = RunChecker.check(runs.source(), event + RunSource.SUFFIX);
      fault = distrust(report);
      if (fault == null) {
        explain(report, open);
        fault = "does not record it";
      }
    } catch (NoSuchFileException gone) {
      fault = "is gone";
    } catch (IOException e) {
      fault = "cannot be read: " + Journal.cause(e);
    }
    for (List<Claim> left : open.values()) {
      for (Claim claim : left) {
        String what = claim.erasure() == null ? "a prune" : "an erasure";
        String detail = "the ledger has %s of it that no event explains: %s %s";
        findings.accept(
            new AuditFinding(Kind.UNEXPLAINED, claim.run(), detail.formatted(what, event, fault)));
      }
    }
  }

  /** Why the event run explains nothing, or null if it can. */
  private @Nullable String distrust(RunReport event) {
    if (event.integrity() == RunIntegrity.BROKEN || event.integrity() == RunIntegrity.UNCHAINED) {
      return "was changed";
    }
    if (runs.isTrusted(event)) {
      return null;
    }
    return event.seal() == null
        ? "is not sealed; if its command was killed, run `deliberate recover`"
        : "was sealed by none of the given keys";
  }

  /** Lists, and takes out of {@code open}, each claim that a line of the event run bears out. */
  private void explain(RunReport event, Map<String, List<Claim>> open) throws IOException {
    try (RunReader reader = RunReader.brief(runs.source().open(event.name()))) {
      for (RunLine line = reader.next(); line != null; line = reader.next()) {
        ParsedRecord entry = line.entry();
        if (entry == null || !entry.has(RecordField.ACTOR)) {
          continue;
        }
        String text = new String(line.bytes(), UTF_8);
        for (Matcher id = RUN_ID.matcher(text); id.find(); ) {
          List<Claim> claims = open.get(id.group(1));
          if (claims == null) {
            continue;
          }
          for (Claim claim : List.copyOf(claims)) {
            if (claim.standsIn(entry, text)) {
              claims.remove(claim);
              findings.accept(describe(claim, entry, event));
            }
          }
        }
      }
    }
  }

  private static AuditFinding describe(Claim claim, ParsedRecord line, RunReport event) {
    Instant time = line.time();
    VerifyingKey signer = event.signer();
    String vouched = signer == null ? "" : ", vouched for by " + signer.base64();
    String act =
        "by "
            + line.text(RecordField.ACTOR_NAME, "someone")
            + (time == null ? "" : " at " + ReadableNumbers.time(time) + " UTC")
            + ", on record in "
            + event.id();
    String detail =
        (claim.erasure() == null ? "pruned " + act + vouched : "erased" + vouched + "; done " + act)
            + (claim.isCarriedOut() ? "" : "; that was entered, but the run is as it was before");
    return new AuditFinding(
        claim.erasure() == null ? Kind.PRUNED : Kind.ERASED, claim.run(), detail);
  }
}
