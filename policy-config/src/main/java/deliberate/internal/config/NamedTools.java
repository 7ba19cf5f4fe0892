package deliberate.internal.config;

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

  public NamedTools(Config config) {
    for (Map.Entry<String, ToolNames> rule : config.policy().toolsByRule().entrySet()) {
      add(rule.getValue(), rule.getKey());
    }
    add(config.capture().tools(), "capture.tools");
    for (Tools.Entry entry : config.tools().entries()) {
      add(entry.names(), "the tools section");
    }
  }

  /** A sentence if the config lacks this tool but has a name much like it. */
  public @Nullable String misspelling(String called) {
    if (places.containsKey(called)) {
      return null;
    }
    String letters = letters(called);
    int edits = letters.length() < SHORTEST_WITH_A_TYPO ? 0 : 1;
    for (Map.Entry<String, String> named : places.entrySet()) {
      if (Spelling.nearest(letters, List.of(letters(named.getKey())), edits) != null) {
        return named.getValue()
            + " names the tool \""
            + named.getKey()
            + "\", and so does not cover \""
            + called
            + "\", which was called; if that is the tool, spell it so";
      }
    }
    return null;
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
