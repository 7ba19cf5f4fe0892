package deliberate.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.check.RunChecker;
import deliberate.internal.export.KeyFiles;
import deliberate.internal.export.PackSigner;
import deliberate.internal.export.PackTrust;
import deliberate.internal.export.PackVerifier;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunReader;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.signing.VerifyingKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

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
      for (RunLine line = reader.next(); line != null; line = reader.next()) {
        ParsedRecord entry = line.entry();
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
    return new RunCheck(RunChecker.check(name, Files.newInputStream(run), keys));
  }

  /** Starts a pack of the runs in a data folder, such as {@code .deliberate}, or a runs folder. */
  public static PackExport export(Path folder) {
    return new PackExport(folder);
  }

  /** Checks a pack. With keys, it fails unless one of them signed it. */
  public static PackCheck verify(Path pack, Path... publicKeys) throws IOException {
    return new PackCheck(PackVerifier.verify(pack, new PackTrust(keys(publicKeys)), done -> {}));
  }

  /**
   * Signs a pack that was exported unsigned; {@code keyId} is a name for people.
   *
   * @throws IOException if it is signed already or fails verification; nothing is then changed
   */
  public static void sign(Path pack, Path privateKey, @Nullable String keyId) throws IOException {
    PackSigner.sign(pack, SigningKey.read(privateKey), keyId, done -> {});
  }

  /** Writes {@code NAME.key}, for its owner only, and {@code NAME.pub}. It replaces neither. */
  public static void generateKeys(Path name) throws IOException {
    KeyFiles.generate(name);
  }

  private static List<VerifyingKey> keys(Path... files) {
    return Arrays.stream(files).map(VerifyingKey::read).toList();
  }
}
