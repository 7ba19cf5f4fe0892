package deliberate.internal.yaml;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;

/** What is wrong with one file, gathered so that one run reports all of it. */
final class ConfigProblems {
  private static final int MOST = 100;

  private final String file;
  private final Map<Integer, Set<String>> byLine = new TreeMap<>();
  private int count;

  ConfigProblems(String file) {
    this.file = file;
  }

  String file() {
    return file;
  }

  String where(int line) {
    return file + ":" + line;
  }

  void add(int line, String problem) {
    if (count < MOST
        && byLine.computeIfAbsent(line, unused -> new LinkedHashSet<>()).add(problem)) {
      count++;
    }
  }

  void throwIfAny() {
    if (count > 0) {
      throw exception();
    }
  }

  ConfigException exception() {
    StringJoiner lines = new StringJoiner("\n");
    for (Map.Entry<Integer, Set<String>> line : byLine.entrySet()) {
      for (String problem : line.getValue()) {
        String shown =
            problem.replaceAll("[\\p{Cc}\\p{Cf}]", "?").replace("\u00a0", "<no-break space>");
        lines.add(where(line.getKey()) + ": " + shown);
      }
    }
    return new ConfigException(lines.toString());
  }
}
