package deliberate.internal.tool;

import java.util.List;

/** Tool names in which {@code *} stands for any run of characters. */
public record ToolNames(List<String> patterns) {
  public static final ToolNames ALL = new ToolNames(List.of("*"));

  public boolean matches(String tool) {
    for (String pattern : patterns) {
      if (matches(pattern, tool)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a pattern that is more than stars matches. */
  public boolean singlesOut(String tool) {
    for (String pattern : patterns) {
      if (!pattern.replace("*", "").isEmpty() && matches(pattern, tool)) {
        return true;
      }
    }
    return false;
  }

  private static boolean matches(String pattern, String tool) {
    int star = pattern.indexOf('*');
    if (star < 0) {
      return pattern.equals(tool);
    }
    if (!tool.regionMatches(0, pattern, 0, star)) {
      return false;
    }
    int at = star;
    for (int next; (next = pattern.indexOf('*', star + 1)) >= 0; star = next) {
      at = tool.indexOf(pattern.substring(star + 1, next), at);
      if (at < 0) {
        return false;
      }
      at += next - star - 1;
    }
    int tail = pattern.length() - star - 1;
    return tool.length() - tail >= at
        && tool.regionMatches(tool.length() - tail, pattern, star + 1, tail);
  }
}
