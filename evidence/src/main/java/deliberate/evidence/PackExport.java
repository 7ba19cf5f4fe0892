package deliberate.evidence;

import deliberate.api.Outcome;
import deliberate.internal.check.RunSelection;
import deliberate.internal.export.ExportRequest;
import deliberate.internal.export.PackLedger;
import deliberate.internal.export.PackWriter;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.record.RunFolder;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.story.ScannedStoryLookup;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Builds a pack. Filters pick whole runs. The same key, clock and runs give the same bytes. */
public final class PackExport {
  private final Path folder;
  private RunSelection selection = RunSelection.ALL;
  private @Nullable SigningKey key;
  private @Nullable String keyId;
  private boolean allowBroken;
  private Clock clock = Clock.systemUTC();

  PackExport(Path folder) {
    this.folder = folder;
  }

  /** Only runs with a fork or an outcome of one of these statuses. */
  public PackExport status(Outcome.Status... statuses) {
    List<String> names =
        Arrays.stream(statuses).map(status -> status.name().toLowerCase(Locale.ROOT)).toList();
    selection = new RunSelection(names, selection.since(), selection.until());
    return this;
  }

  /** Only runs whose last line is not before this time. */
  public PackExport since(Instant since) {
    selection = new RunSelection(selection.statuses(), since, selection.until());
    return this;
  }

  /** Only runs whose first line is not after this time. */
  public PackExport until(Instant until) {
    selection = new RunSelection(selection.statuses(), selection.since(), until);
    return this;
  }

  /** Signs the pack with this key, which is read now; {@code keyId} is a name for people. */
  public PackExport sign(Path privateKey, @Nullable String keyId) {
    this.key = SigningKey.read(privateKey);
    this.keyId = keyId;
    return this;
  }

  /** Includes runs whose chain is broken, marked as such. The pack then fails verification. */
  public PackExport allowBroken() {
    allowBroken = true;
    return this;
  }

  /** Where the manifest's {@code generated_at} comes from. */
  public PackExport clock(Clock clock) {
    this.clock = clock;
    return this;
  }

  /**
   * Writes the pack to a folder that is new or empty.
   *
   * @return notes on files that were left out or are invalid, as the manifest has them
   * @throws IOException if no run matches or a chain is broken; nothing is then written
   */
  public List<String> writeTo(Path pack) throws IOException {
    RunFolder runs = RunFolder.at(folder);
    Ledger ledger = PackLedger.beside(runs);
    var request =
        new ExportRequest(
            runs,
            new ScannedStoryLookup(runs),
            ledger == null ? null : PackLedger.asItStands(ledger, null),
            selection,
            key,
            keyId,
            allowBroken,
            clock.instant());
    return List.copyOf(
        PackWriter.write(request, request.source().names(), pack, done -> {}).notes());
  }
}
