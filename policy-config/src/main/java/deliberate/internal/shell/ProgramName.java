package deliberate.internal.shell;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The name by which the tables know a program, however it is spelled or installed. */
public final class ProgramName {
  /** {@code @scope/cli}, or a package's own script below {@code node_modules}. */
  private static final Pattern PACKAGE =
      Pattern.compile("(?:^(?:npm:)?|node_modules/)@([\\w-]++)/cli\\b|node_modules/(\\w[\\w-]*+)/");

  private static final Pattern DECORATION =
      Pattern.compile(
          "^npm:|\\.(?:exe|cmd|bat|phar)$|(?<=.)(?:@|==).*|(?:-\\d[\\w.-]{0,40})?\\.jar$");

  private ProgramName() {}

  /** In lower case, with no folder, version or ending such as {@code .exe}. */
  public static String of(String word) {
    String path = word.replace('\\', '/').toLowerCase(Locale.ROOT);
    if (path.contains("/cli") || path.contains("node_modules/")) {
      Matcher found = PACKAGE.matcher(path);
      if (found.find()) {
        return found.group(found.group(1) != null ? 1 : 2);
      }
    }
    String name = path.substring(path.lastIndexOf('/') + 1);
    boolean plain = name.chars().allMatch(c -> Character.isLetterOrDigit(c) || c == '-');
    return plain ? name : DECORATION.matcher(name).replaceAll("");
  }
}
