package deliberate.internal.config;

import deliberate.internal.tool.ToolNames;
import deliberate.internal.tool.ToolsConfig;
import deliberate.internal.yaml.KeySpelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tools that a config names in full. A misspelt name is valid YAML, and guards nothing. */
public final class NamedTools {
  /** Shorter names that are one letter apart are often two tools. */
  private static final int SHORTEST_WITH_A_TYPO = 6;

  /** The first place that has each name. */
  private final Map<String, String> places = new LinkedHashMap<>();

  private final List<MethodEntry> methods;

  public NamedTools(Config config) {
    methods = config.methods();
    for (Map.Entry<String, ToolNames> rule : config.policy().toolsByRule().entrySet()) {
      add(rule.getValue(), rule.getKey());
    }
    add(config.capture().tools(), "capture.tools");
    for (ToolsConfig.Entry entry : config.tools().entries()) {
      add(entry.names(), "the tools section");
    }
  }

  /** A sentence if the config lacks this tool but has a name much like it. */
  public @Nullable String misspelling(String called) {
    if (places.containsKey(called)) {
      return null;
    }
    for (Map.Entry<String, String> named : places.entrySet()) {
      if (isMuchLike(named.getKey(), called) || isMethodOf(named.getKey(), called)) {
        var warning = "%s names the tool \"%s\", and so does not cover \"%s\", which was called;";
        return warning.formatted(named.getValue(), named.getKey(), called)
            + " if that is the tool, spell it so";
      }
    }
    return null;
  }

  public static boolean isMuchLike(String written, String called) {
    String letters = letters(called);
    int edits = letters.length() < SHORTEST_WITH_A_TYPO ? 0 : 1;
    return KeySpelling.nearest(letters, List.of(letters(written)), edits) != null;
  }

  /** Whether it is the Java name, such as {@code Bank.send}, of the method behind the tool. */
  private boolean isMethodOf(String written, String called) {
    String last = written.substring(written.replace('#', '.').lastIndexOf('.') + 1);
    for (MethodEntry entry : methods) {
      if (last.equals(entry.method())
          && called.equals(entry.name() == null ? last : entry.name())) {
        return true;
      }
    }
    return false;
  }

  private void add(ToolNames names, String place) {
    for (String pattern : names.patterns()) {
      if (pattern.indexOf('*') < 0) {
        places.putIfAbsent(pattern, place);
      }
    }
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").replace(".", "");
  }
}
