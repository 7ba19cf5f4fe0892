package deliberate.internal.console.decisions;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The fields of a state that some conditions read, each with a plain value of the type that its
 * neighbours in the text suggest. It is a guess, fit only for an example.
 */
final class ConditionFields {
  static final String TEXT = "example";

  private static final String OPERATOR = "(?:[=!<>]=|[-+*/%<>]|\\bin\\b)";
  private static final Pattern FIELD =
      Pattern.compile("\\b(state|args|evidence)((?:\\.[A-Za-z_]\\w*+(?!\\())++)");

  private final Map<String, String> evidenceSources;
  private final Map<String, Object> values = new LinkedHashMap<>();

  /** Takes the state's path for each piece of evidence that is a field's own value. */
  ConditionFields(Map<String, String> evidenceSources) {
    this.evidenceSources = evidenceSources;
  }

  /** {@code alone} is the value for a field that is the whole expression. */
  void read(String condition, Object alone) {
    Matcher field = FIELD.matcher(condition);
    while (field.find()) {
      String name = field.group(2).substring(1);
      String path = field.group(1).equals("evidence") ? evidenceSources.get(name) : name;
      String before = condition.substring(0, field.start()).strip();
      String after = condition.substring(field.end()).strip();
      if (path != null && !before.endsWith("has(")) {
        values.putIfAbsent(path, (before + after).isEmpty() ? alone : between(before, after));
      }
    }
  }

  Map<String, Object> values() {
    return values;
  }

  private static Object between(String before, String after) {
    if (starts(after, "\\.(size|exists|exists_one|all|map|filter)\\(")
        || ends(before, "\\bin|size\\(")) {
      return List.of();
    }
    if (starts(after, "\\.|" + OPERATOR + "\\s*\\[?\\s*['\"]")
        || ends(before, "['\"]\\s*" + OPERATOR)) {
      return TEXT;
    }
    boolean computed = starts(after, OPERATOR) || ends(before, OPERATOR + "|(int|double)\\(");
    return computed && !starts(after, "[=!]=\\s*(true|false)") ? 1 : false;
  }

  private static boolean starts(String text, String pattern) {
    return Pattern.compile(pattern).matcher(text).lookingAt();
  }

  private static boolean ends(String text, String pattern) {
    return Pattern.compile("(?:" + pattern + ")$").matcher(text).find();
  }
}
