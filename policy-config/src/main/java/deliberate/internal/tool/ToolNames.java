package deliberate.internal.tool;

import deliberate.internal.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;

/** Tool names in which {@code *} stands for any run of characters. */
public record ToolNames(List<String> patterns) {
  public static final ToolNames ALL = new ToolNames(List.of("*"));

  private static final String PASTED = "\u00a0\u200b‘’“”";

  /** One name, a list, or names with commas between. Every tool if the key is absent. */
  public static ToolNames read(YamlNode node) {
    node.refuseEmpty("name a tool, or write \"*\" for all");
    return node.isPresent() ? read(node, String.join(",", node.texts())) : ALL;
  }

  /** The names in a node's value or key. One that was pasted badly would match no tool. */
  static ToolNames read(YamlNode node, String text) {
    if (text.chars().anyMatch(c -> PASTED.indexOf(c) >= 0)) {
      node.problem("a tool's name has a curly quote or an invisible space; retype it");
    }
    List<String> names = new ArrayList<>();
    for (String part : text.split(",", -1)) {
      if (!part.isBlank()) {
        names.add(part.strip());
      }
    }
    return new ToolNames(List.copyOf(names));
  }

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

  /** Whether some name matches both patterns. */
  public static boolean overlap(String first, String second) {
    if (!first.contains("*") || !second.contains("*")) {
      return first.contains("*") ? matches(first, second) : matches(second, first);
    }
    String head = first.substring(0, first.indexOf('*'));
    String otherHead = second.substring(0, second.indexOf('*'));
    String tail = first.substring(first.lastIndexOf('*') + 1);
    String otherTail = second.substring(second.lastIndexOf('*') + 1);
    return (head.startsWith(otherHead) || otherHead.startsWith(head))
        && (tail.endsWith(otherTail) || otherTail.endsWith(tail));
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
