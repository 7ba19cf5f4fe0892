package deliberate.internal.yaml;

import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code ${VAR}} and {@code ${VAR:-default}} in a value. A doubled dollar sign escapes them. */
public final class EnvironmentVariables {
  private static final Pattern REFERENCE =
      Pattern.compile("\\$\\$\\{|\\$\\{(?:([A-Za-z_]\\w*+)(?::-([^{}]*+))?\\})?");

  private EnvironmentVariables() {}

  /** Each reference in a value as it was typed. Its first group is the variable's name. */
  public static List<MatchResult> references(String written) {
    return REFERENCE.matcher(written).results().filter(found -> found.group(1) != null).toList();
  }

  static String expand(
      String text, Map<String, String> environment, ConfigProblems problems, int line) {
    StringBuilder expanded = new StringBuilder();
    Matcher reference = REFERENCE.matcher(text);
    while (reference.find()) {
      String name = reference.group(1);
      String fallback = reference.group(2);
      String value = name == null ? null : environment.get(name);
      if (reference.group().startsWith("$$")) {
        value = "${";
      } else if (name == null) {
        problems.add(line, "\"${\" must start ${NAME} or ${NAME:-default}; write $${ for the text");
      } else if (fallback != null && (value == null || value.isEmpty())) {
        value = fallback;
      } else if (value == null || value.indexOf('\uFFFD') >= 0) {
        String fault =
            value == null
                ? "is not set; set it or write ${" + name + ":-default}"
                : "has characters that this locale cannot pass on; set LC_ALL=C.UTF-8";
        problems.add(line, "the environment variable " + name + " " + fault);
      }
      reference.appendReplacement(
          expanded, Matcher.quoteReplacement(value != null ? value : reference.group()));
    }
    return reference.appendTail(expanded).toString();
  }
}
