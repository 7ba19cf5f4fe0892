package deliberate.internal.erasure;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.file.WholeLines;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.SealedRunFile;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.journal.shipping.ShippedFiles;
import deliberate.internal.signing.SealSignature;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.signing.VerifyingKey;
import deliberate.internal.store.StoredFields;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Brings an erasure, which changes the store's copy of a run, to the replica that has its file. */
public record ErasedCopies(FleetStore store, Path dir, @Nullable SigningKey ownKey) {
  private static final String FOLDER = "erased-runs";

  /** Comes before the copy is replaced, so that no replaced one goes unannounced. */
  public static void announce(FleetStore store, String runId) {
    String document = StoredFields.document("run", runId);
    store.update(transaction -> transaction.put(FOLDER + "/" + Sha256.hex(runId), document, null));
  }

  /** Replaces each file of this folder whose copy has been erased from. */
  public void replaceFiles(Consumer<String> warnings) {
    store.forEach(
        FOLDER,
        (name, stored) -> {
          String runId = StoredFields.parse(FOLDER + "/" + name, stored).text("run");
          Path file = Journal.runFile(dir, runId);
          try {
            if (runId.matches("[\\w-]+") && !replace(file, runId)) {
              warnings.accept(
                  file
                      + " still holds an erased value: the database's copy does not follow from it,"
                      + " or is signed by a key that is not known here; compare the two");
            }
          } catch (IOException e) {
            warnings.accept(file + " may still hold an erased value: " + e);
          }
        });
  }

  /** Returns false if the file differs from the copy and stays. */
  private boolean replace(Path file, String runId) throws IOException {
    List<byte[]> lines =
        Files.exists(file) ? WholeLines.read(file.toFile(), 0, Long.MAX_VALUE) : List.of();
    List<byte[]> copy = lines.isEmpty() ? List.of() : copy(runId);
    if (copy.isEmpty()) {
      return true;
    }
    byte[] oldSeal = lines.get(lines.size() - 1);
    byte[] newSeal = copy.get(copy.size() - 1);
    if (Arrays.equals(oldSeal, newSeal)) {
      return true;
    }
    // Whoever can write to the database must not be able to write over a signed file as well.
    VerifyingKey was = SealSignature.signer(oldSeal);
    VerifyingKey is = SealSignature.signer(newSeal);
    boolean isVouchedFor =
        was == null
            || (is != null
                && (is.equals(was) || (ownKey != null && is.equals(ownKey.publicKey()))));
    if (!isVouchedFor
        || !ErasedRun.replaces(newSeal, Sha256.hex(oldSeal))
        || !ShippedFiles.isWhole(new FleetStore.Part(runId, 0, copy, true))) {
      return false;
    }
    new SealedRunFile(file).replace(copy);
    return true;
  }

  private List<byte[]> copy(String runId) throws IOException {
    try (InputStream in = store.read(runId)) {
      return in == null
          ? List.of()
          : new String(in.readAllBytes(), UTF_8).lines().map(line -> line.getBytes(UTF_8)).toList();
    }
  }
}
