package deliberate.internal.export;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import deliberate.internal.signing.SigningKey;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Turns an unsigned pack into the one that a signed export would have written. */
public final class PackSigner {
  /** These say whether the pack is signed, so their hashes change. */
  private static final List<String> REWORDED = List.of(Manifest.FILE, PackReadme.FILE);

  private PackSigner() {}

  /** Verifies the pack first; {@code progress} hears how far that has come. */
  public static void sign(
      Path pack, SigningKey key, @Nullable String keyId, DoubleConsumer progress)
      throws IOException {
    PackReport report = PackVerifier.verify(pack, new PackTrust(List.of()), progress);
    if (!report.ok()) {
      PackReport.Problem first = report.problems().get(0);
      throw refused(pack, first.file() + ": " + first.message());
    }
    if (report.signedBy() != null) {
      throw refused(pack, "it is signed already, and a pack has one signer");
    }
    Path parent = Objects.requireNonNull(pack.toRealPath().getParent());
    Path draft = Files.createTempDirectory(parent, ".unfinished-pack-");
    try {
      if (!Manifest.copySigned(
          pack.resolve(Manifest.FILE), draft.resolve(Manifest.FILE), Manifest.signer(key, keyId))) {
        throw refused(pack, Manifest.FILE + " is not as an export wrote it");
      }
      Files.writeString(draft.resolve(PackReadme.FILE), PackReadme.text(true));
      byte[] list = relist(pack, draft);
      Files.writeString(
          draft.resolve(PackSignature.FILE), PackSignature.of(list, key, keyId).text());
      for (String name :
          List.of(Manifest.FILE, PackReadme.FILE, Checksums.FILE, PackSignature.FILE)) {
        Files.move(draft.resolve(name), pack.resolve(name), REPLACE_EXISTING);
      }
    } finally {
      PackWriter.discard(draft);
    }
  }

  private static byte[] relist(Path pack, Path draft) throws IOException {
    try (var in = Files.newBufferedReader(pack.resolve(Checksums.FILE));
        Writer out = Files.newBufferedWriter(draft.resolve(Checksums.FILE))) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (!REWORDED.contains(Checksums.pathIn(line))) {
          out.write(line + "\n");
        }
      }
      for (String name : REWORDED) {
        out.write(Checksums.line(Checksums.of(draft.resolve(name)), name));
      }
    }
    return Files.readAllBytes(draft.resolve(Checksums.FILE));
  }

  private static IOException refused(Path pack, String cause) {
    return new IOException(pack + " was not signed: " + cause + ". Export it again");
  }
}
