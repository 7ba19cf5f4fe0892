package deliberate.internal.export;

import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.signing.SigningKey;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A key pair on disk. */
public record KeyFiles(Path privateKey, Path publicKey) {
  /** Writes {@code NAME.key}, for its owner only, and {@code NAME.pub}. It replaces neither. */
  public static KeyFiles generate(Path name) throws IOException {
    String base = String.valueOf(name.getFileName()).replaceFirst("\\.(key|pub)$", "");
    var files =
        new KeyFiles(name.resolveSibling(base + ".key"), name.resolveSibling(base + ".pub"));
    if (Files.exists(files.publicKey)) {
      throw new FileAlreadyExistsException(files.publicKey.toString());
    }
    SigningKey key = SigningKey.generate();
    Files.writeString(OwnerOnlyFiles.createOwnFile(files.privateKey), key.pem());
    Files.writeString(files.publicKey, key.publicKey().pem(), StandardOpenOption.CREATE_NEW);
    return files;
  }
}
