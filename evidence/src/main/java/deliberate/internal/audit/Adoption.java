package deliberate.internal.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunIntegrity;
import deliberate.internal.check.RunReport;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.ledger.LedgerEntry;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;

/** Enters the sealed runs of the first release, which kept no ledger. It takes no other run. */
public final class Adoption {
  private static final int BATCH = 1_000;

  private final Ledger ledger;
  private final RunSource source;
  private final List<LedgerEntry> waiting = new ArrayList<>();
  private long adopted;

  private Adoption(Ledger ledger, RunSource source) {
    this.ledger = ledger;
    this.source = source;
  }

  /** Returns how many it entered. {@code entries} is how many the ledger has. */
  public static long adoptAll(Ledger ledger, RunSource source, long entries) throws IOException {
    var adoption = new Adoption(ledger, source);
    int shares = LedgerShare.needed(entries);
    for (int number = 0; number < shares; number++) {
      var share = new LedgerShare(ledger, number, shares);
      share.forEachStored(
          source,
          run -> {
            if (!share.runs.containsKey(run)) {
              adoption.consider(run);
            }
          });
      adoption.flush();
    }
    return adoption.adopted;
  }

  /** Whether the run is in the first release's format: chained, with no line naming a version. */
  public static boolean isOfFirstRelease(RunSource source, RunReport run) throws IOException {
    if (run.integrity() == RunIntegrity.UNCHAINED) {
      return false;
    }
    try (RunReader reader = RunReader.brief(source.open(run.name()))) {
      for (RunLine line = reader.next(); line != null; line = reader.next()) {
        if (!line.isTorn()
            && (line.entry() == null
                || !line.entry().is(RecordField.RUN_ID, run.id())
                || Json.parseObject(new String(line.bytes(), UTF_8))
                    .containsKey("agent_version"))) {
          return false;
        }
      }
      return true;
    } catch (JsonException notARecord) {
      return false;
    }
  }

  private void consider(String id) throws IOException {
    try {
      RunReport run = RunChecker.check(source, id + RunSource.SUFFIX);
      if (run.seal() != null
          && run.integrity() != RunIntegrity.BROKEN
          && isOfFirstRelease(source, run)) {
        waiting.add(new LedgerEntry.Adopted(id, run.lastHash()));
      }
    } catch (NoSuchFileException prunedMeanwhile) {
      // There is nothing left to list.
    }
    if (waiting.size() >= BATCH) {
      flush();
    }
  }

  private void flush() throws IOException {
    if (!waiting.isEmpty()) {
      ledger.append(waiting);
      adopted += waiting.size();
      waiting.clear();
    }
  }
}
