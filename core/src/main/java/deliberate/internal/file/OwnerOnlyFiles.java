package deliberate.internal.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileOwnerAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;

/**
 * Makes files and folders that only their owner can read, where the file system has modes.
 *
 * <p>What root makes in another user's data folder is given to that user. Otherwise {@code sudo
 * deliberate halt} would write a switch that the application cannot read.
 */
public final class OwnerOnlyFiles {
  private static final boolean ROOT = "root".equals(System.getProperty("user.name"));

  private OwnerOnlyFiles() {}

  /** Makes a new file of the data folder, and its folders if they are missing. */
  public static Path createFile(Path file) throws IOException {
    createFolders(parent(file));
    return handOver(Files.createFile(file, mode(file, "rw-------")), parent(file));
  }

  /** Makes a new file, anywhere, that stays this user's own. */
  public static Path createOwnFile(Path file) throws IOException {
    if (!Files.isDirectory(parent(file))) {
      Files.createDirectories(parent(file), mode(file, "rwx------"));
    }
    return Files.createFile(file, mode(file, "rw-------"));
  }

  public static Path createFolders(Path folder) throws IOException {
    return createFolders(folder, parent(folder));
  }

  /** Makes a folder if it is missing, for the owner of {@code like}. */
  public static Path createFolders(Path folder, Path like) throws IOException {
    return Files.isDirectory(folder)
        ? folder
        : handOver(Files.createDirectories(folder, mode(folder, "rwx------")), like);
  }

  private static Path handOver(Path made, Path like) throws IOException {
    if (ROOT) {
      UserPrincipal owner = Files.getOwner(like);
      if (!owner.equals(Files.getOwner(made, NOFOLLOW_LINKS))) {
        try {
          Files.getFileAttributeView(made, FileOwnerAttributeView.class, NOFOLLOW_LINKS)
              .setOwner(owner);
        } catch (FileSystemException notAllowed) {
          // A container's root may lack that right, and its own records must still be written.
        }
      }
    }
    return made;
  }

  private static Path parent(Path path) {
    return path.toAbsolutePath().resolveSibling("");
  }

  private static FileAttribute<?>[] mode(Path path, String mode) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))
        }
        : new FileAttribute<?>[0];
  }
}
