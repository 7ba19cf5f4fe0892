package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A path that a call names, and what it does there. */
final class FileUse {
  /** What happens to the file. */
  enum Kind {
    /** Listed, entered or used by a program, with its content shown to nobody. */
    NAME,
    READ,
    WRITE,
    /** Deleted, moved or locked, with everything below it. */
    REMOVE
  }

  final Kind kind;
  final boolean remote;
  private final String written;
  private final String path;
  private @Nullable String real;

  FileUse(String folder, String name, Kind kind, boolean remote) {
    this.kind = kind;
    this.remote = remote;
    String slashed = name.replace('\\', '/');
    written =
        folder.isEmpty() || isRooted(slashed) ? slashed : folder.replace('\\', '/') + "/" + slashed;
    path = normalise(written);
  }

  static FileUse of(Command command, String name, Kind kind) {
    return new FileUse(command.around().folder(), name, kind, command.around().remote());
  }

  static boolean looksLikePath(String word) {
    return word.startsWith("/")
        || word.startsWith("~")
        || word.startsWith(".")
        || word.contains("/..")
        || word.contains("\\..")
        || hasDrive(word);
  }

  static boolean isRooted(String path) {
    return path.startsWith("/") || path.startsWith("~") || hasDrive(path);
  }

  private static boolean hasDrive(String path) {
    return path.startsWith(":/", 1) || path.startsWith(":\\", 1);
  }

  /** The path with forward slashes and with no {@code .} or {@code ..} that can be removed. */
  String path() {
    return path;
  }

  /** The absolute path on this host with links followed, as far as it exists. */
  String real() {
    if (real == null) {
      String local = written;
      if (written.equals("~") || written.startsWith("~/")) {
        local = System.getProperty("user.home") + written.substring(1);
      } else if (written.startsWith("~") || (hasDrive(written) && File.separatorChar == '/')) {
        local = "/" + written;
      }
      real =
          remote
              ? SymbolicLinks.unfollowed(local)
              : SymbolicLinks.follow(local, kind == Kind.WRITE);
    }
    return real;
  }

  /** The name from its last dot on, or "" if it has none. */
  static String extension(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot);
  }

  /** Whether {@code path} is {@code folder} or below it. Both are normalised. */
  static boolean within(String path, String folder) {
    return path.startsWith(folder)
        && (path.length() == folder.length()
            || folder.endsWith("/")
            || path.charAt(folder.length()) == '/');
  }

  static String normalise(String path) {
    if (!path.startsWith(".")
        && !path.endsWith("/")
        && !path.contains("/.")
        && !path.contains("//")) {
      return path;
    }
    List<String> parts = new ArrayList<>();
    for (String part : path.split("/", -1)) {
      String last = parts.isEmpty() ? "" : parts.get(parts.size() - 1);
      if (part.equals("..") && !last.isEmpty() && !last.equals("..") && !last.equals("~")) {
        parts.remove(parts.size() - 1);
      } else if (!part.isEmpty()
          && !part.equals(".")
          && !(part.equals("..") && path.startsWith("/"))) {
        parts.add(part);
      }
    }
    return (path.startsWith("/") ? "/" : "") + String.join("/", parts);
  }

  /** Whether a name fits a pattern with {@code *} and {@code ?}, as a shell matches it. */
  static boolean fits(String name, String pattern) {
    if ((name.startsWith(".") && !pattern.startsWith(".")) || pattern.length() > 255) {
      return false;
    }
    int star = -1;
    int resume = 0;
    int p = 0;
    for (int n = 0; n < name.length(); ) {
      if (p < pattern.length() && pattern.charAt(p) == '*') {
        star = p++;
        resume = n;
      } else if (p < pattern.length()
          && (pattern.charAt(p) == '?' || pattern.charAt(p) == name.charAt(n))) {
        p++;
        n++;
      } else if (star < 0) {
        return false;
      } else {
        p = star + 1;
        n = ++resume;
      }
    }
    return pattern.substring(p).replace("*", "").isEmpty();
  }
}
