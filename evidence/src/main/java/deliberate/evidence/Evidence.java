package deliberate.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunReport;
import deliberate.internal.check.Tally;
import deliberate.internal.export.KeyFiles;
import deliberate.internal.export.PackVerifier;
import deliberate.internal.record.Entry;
import deliberate.internal.record.Line;
import deliberate.internal.record.RunReader;
import deliberate.internal.signing.VerifyingKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * What the command line does with runs and packs, from Java. Files are streamed. Keys are Ed25519
 * in PEM files; one that cannot be used gives an {@link IllegalArgumentException}.
 */
public final class Evidence {
  private Evidence() {}

  /**
   * Gives each line of a run file to {@code action}, in order. The chain is not checked.
   *
   * @throws IOException at the first line that is not a valid record
   */
  public static void read(Path run, Consumer<? super DecisionRecord> action) throws IOException {
    try (RunReader reader = RunReader.full(Files.newInputStream(run))) {
      for (Line line = reader.next(); line != null; line = reader.next()) {
        Entry entry = line.entry();
        if (entry == null || !line.faults().isEmpty()) {
          throw new IOException(run + ":" + line.number() + ": " + line.faults().get(0));
        }
        action.accept(new DecisionRecord(entry, new String(line.bytes(), UTF_8)));
      }
      if (reader.overlongLine() > 0) {
        throw new IOException(run + ":" + reader.overlongLine() + ": the line is too long");
      }
    }
  }

  /**
   * Checks and summarises a run. With keys, it fails unless one of them sealed these very bytes.
   */
  public static RunCheck check(Path run, Path... publicKeys) throws IOException {
    String name = String.valueOf(run.getFileName());
    List<VerifyingKey> keys = keys(publicKeys);
    RunReport report = RunChecker.check(name, Files.newInputStream(run), keys);
    return new RunCheck(
        report.id(),
        report.task(),
        report.tally().forks(),
        report.tally().of(Tally.Topic.STATUS).asMap(),
        report.tally().of(Tally.Topic.VIOLATION).asMap(),
        report.seal() != null,
        report.signer() == null ? null : report.signer().base64(),
        report.errors().stream().map(finding -> finding.in(name)).toList(),
        report.warnings().stream().map(finding -> finding.in(name)).toList());
  }

  /** Starts a pack of the runs in a data folder, such as {@code .deliberate}, or a runs folder. */
  public static PackExport export(Path folder) {
    return new PackExport(folder);
  }

  /** Checks a pack. With keys, it fails unless one of them signed it. */
  public static PackCheck verify(Path pack, Path... publicKeys) throws IOException {
    return PackVerifier.verify(pack, keys(publicKeys), done -> {});
  }

  /** Writes {@code NAME.key}, for its owner only, and {@code NAME.pub}. It replaces neither. */
  public static void generateKeys(Path name) throws IOException {
    KeyFiles.generate(name);
  }

  private static List<VerifyingKey> keys(Path... files) {
    return Arrays.stream(files).map(VerifyingKey::read).toList();
  }
}
