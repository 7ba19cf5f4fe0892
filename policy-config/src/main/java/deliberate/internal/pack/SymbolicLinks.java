package deliberate.internal.pack;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Asks this host's file system where a path leads. Paths in and out have forward slashes. */
final class SymbolicLinks {
  /** The longest path that Linux opens. */
  private static final int MAX_LENGTH = 4096;

  private static final int MAX_LINKS = 40;
  private static final String WORKING_FOLDER = canonical(new File("."));

  private SymbolicLinks() {}

  /**
   * The absolute path with links followed, as far as it exists.
   *
   * @param creates whether a link to nothing counts too: writing to one makes its target
   */
  static String follow(String path, boolean creates) {
    if (path.length() > MAX_LENGTH) {
      return unfollowed(path);
    }
    // Windows has drives and short names too, which only the JDK knows.
    return File.separatorChar == '/' ? walk(path, creates) : target(canonical(new File(path)));
  }

  /**
   * The JDK's canonical path asks about every folder from the root, and does so again for each name
   * that is absent. It also misses the link in {@code absent/../link}, and {@code mkdir} can make
   * that path good.
   */
  private static String walk(String path, boolean creates) {
    String[] names = path.split("/", -1);
    // Asking whether an absent name is a link costs an exception; asking whether it exists does
    // not.
    boolean whole = names.length > 1 && new File(path).exists();
    String real = path.startsWith("/") ? "/" : WORKING_FOLDER;
    int absent = 0;
    for (int i = 0; i < names.length; i++) {
      if (names[i].equals("..")) {
        real = real.substring(0, Math.max(1, real.lastIndexOf('/')));
        absent = Math.max(0, absent - 1);
      } else if (!names[i].isEmpty() && !names[i].equals(".")) {
        real = real.equals("/") ? real + names[i] : real + "/" + names[i];
        boolean created = creates && i == names.length - 1;
        if (absent == 0 && (whole || created || new File(real).exists())) {
          real = target(real);
        } else {
          absent++;
        }
      }
    }
    return real;
  }

  /** The absolute path as it is written, for a file on another host. */
  static String unfollowed(String path) {
    boolean absolute = path.startsWith("/") || new File(path).isAbsolute();
    return FileUse.normalise(absolute ? path : WORKING_FOLDER + "/" + path);
  }

  /** Where the last name leads, if it is a link. */
  private static String target(String real) {
    try {
      for (int i = 0; i < MAX_LINKS && Files.isSymbolicLink(Path.of(real)); i++) {
        Path link = Path.of(real);
        real = canonical(link.resolveSibling(Files.readSymbolicLink(link)).toFile());
      }
      return real;
    } catch (IOException | InvalidPathException noLink) {
      return real;
    }
  }

  private static String canonical(File file) {
    try {
      return file.getCanonicalPath().replace('\\', '/');
    } catch (IOException e) {
      // No file can have this name, so no link can redirect it.
      return FileUse.normalise(file.getAbsolutePath().replace('\\', '/'));
    }
  }
}
