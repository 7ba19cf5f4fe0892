package deliberate.internal.erase;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.api.Outcome;
import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunReport;
import deliberate.internal.erasure.ErasedRun;
import deliberate.internal.erasure.ErasedValue;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.RunLog;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.journal.format.RecordContext;
import deliberate.internal.json.Json;
import deliberate.internal.ledger.LedgerEntry;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites runs without a value. The event that vouches is sealed first, then the ledger gets the
 * old and new hashes, and only then is a run replaced. So whenever it is killed, each run has a
 * hash that the ledger lists.
 */
public record Erasing(RunSource source, Journal journal, ErasedValue value) {
  private static final int RUNS_A_LINE = 200;

  /**
   * Puts the erasure on record, and returns the id of that run.
   *
   * @param unlisted the ids of the first release's runs that the ledger has yet to adopt
   * @param stored what is erased from the store, in words, or null for nothing
   */
  public String erase(
      List<ValueSearch.Match> runs, Set<String> unlisted, @Nullable String stored, String actor)
      throws IOException {
    RunLog log = journal.newRun();
    List<LedgerEntry.Erased> entries = new ArrayList<>();
    for (ValueSearch.Match run : runs) {
      String newHash = rewrite(run, log.id()).newHash();
      entries.add(new LedgerEntry.Erased(run.id(), run.hash(), newHash, log.id()));
    }
    record(log, entries, stored, value.erasedFrom(actor));
    journal.shipNow();
    Stream<LedgerEntry> adopted =
        runs.stream()
            .filter(run -> unlisted.contains(run.id()))
            .map(run -> new LedgerEntry.Adopted(run.id(), run.hash()));
    journal.ledger().append(Stream.concat(adopted, entries.stream()).toList());
    for (ValueSearch.Match run : runs) {
      source.replace(run.name(), run.hash(), rewrite(run, log.id()).lines());
    }
    return log.id();
  }

  /** Gives the same bytes each time, so that only one run need be in memory. */
  private ErasedRun rewrite(ValueSearch.Match run, String event) throws IOException {
    byte[] bytes;
    try (InputStream in = source.open(run.name())) {
      bytes = in.readAllBytes();
    }
    // With the same seal and a chain that holds, these are the lines that were verified.
    RunReport report = RunChecker.check(run.name(), new ByteArrayInputStream(bytes), List.of());
    if (!report.valid() || !report.lastHash().equals(run.hash())) {
      throw new IOException(run.name() + " was changed meanwhile; erase again");
    }
    List<byte[]> lines = new ArrayList<>();
    try (RunReader reader = RunReader.brief(new ByteArrayInputStream(bytes))) {
      for (RunLine line = reader.next(); line != null; line = reader.next()) {
        lines.add(line.bytes());
      }
    }
    // Signing a run that was not signed would vouch for more than is known of it.
    return ErasedRun.of(lines, value, event, run.isSigned() ? journal.signingKey() : null);
  }

  private void record(
      RunLog log, List<LedgerEntry.Erased> entries, @Nullable String stored, String actor)
      throws IOException {
    Outcome ending = Outcome.failure("Nothing was erased");
    try {
      for (int from = 0; from < entries.size(); from += RUNS_A_LINE) {
        List<Map<String, Object>> batch =
            entries.subList(from, Math.min(entries.size(), from + RUNS_A_LINE)).stream()
                .map(
                    entry ->
                        Json.object(
                            "run_id", entry.run(),
                            "old_hash", entry.oldHash(),
                            "new_hash", entry.newHash()))
                .toList();
        log.record(
            event(count(batch.size(), "run"), actor).hashes("erased", batch),
            Outcome.success(null));
      }
      if (stored != null) {
        log.record(event(stored, actor), Outcome.success(null));
      }
      ending = Outcome.success(null);
    } finally {
      log.end(ending);
    }
  }

  private Fork event(String what, String actor) {
    return journal
        .fork(new RecordContext("erase a value", null, null), "cli")
        .event(ErasedRun.EVENT, "erase a value from " + what, actor, false);
  }
}
