package deliberate.internal.pack;

import deliberate.internal.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;

/** The files that a rule adds under {@code paths}. A folder stands for all that is below it. */
final class OwnPaths {
  /** {@code names} starts with {@code **} unless the path starts at a root. */
  private record Entry(List<String> names, String where) {}

  private final List<Entry> entries = new ArrayList<>();

  OwnPaths(YamlNode paths) {
    for (YamlNode item : paths.oneOrMore()) {
      String text = item.text();
      if (text == null) {
        continue;
      }
      FileUse file = new FileUse("", text.strip(), FileUse.Kind.NAME, false);
      if (file.path().isEmpty() || file.path().startsWith("..") || text.matches("(?s).*[\\[{].*")) {
        item.mustBe("a name or a path, with only * and ? as patterns, such as .shop/*.token");
      } else if (!FileUse.isRooted(file.path())) {
        entries.add(new Entry(names("**/" + file.path()), item.where()));
      } else {
        entries.add(new Entry(names(file.real()), item.where()));
        if (text.startsWith("~/")) {
          // The tool may run as another user, or on another host.
          entries.add(new Entry(names("**" + file.path().substring(1)), item.where()));
        }
      }
    }
  }

  PackFinding judge(List<FileUse> files) {
    for (Entry entry : entries) {
      for (FileUse file : files) {
        if (file.kind == FileUse.Kind.READ
            && (covers(entry.names(), file.path()) || covers(entry.names(), file.real()))) {
          return new PackFinding.Match(
              "the call reads a file that the policy lists", entry.where());
        }
      }
    }
    return PackFinding.nothing();
  }

  private static boolean covers(List<String> pattern, String path) {
    // Which numbers of the pattern's names fit the path so far.
    boolean[] reached = new boolean[pattern.size() + 1];
    reached[0] = true;
    for (String name : names(path)) {
      boolean[] next = new boolean[reached.length];
      for (int i = 0; i < pattern.size(); i++) {
        String wanted = pattern.get(i);
        if (reached[i] && wanted.equals("**")) {
          reached[i + 1] = true;
          next[i] = true;
        } else if (reached[i]) {
          // The command may have a pattern too, as in cat vault/*.
          next[i + 1] |=
              FileUse.fits("x" + name, "x" + wanted)
                  || ((i > 1 || name.matches("[^*?].*")) && FileUse.fits(wanted, name));
        }
      }
      if (reached[pattern.size()] || next[pattern.size()]) {
        return true;
      }
      reached = next;
    }
    return false;
  }

  private static List<String> names(String path) {
    return List.of(NameWords.lower(path).replaceFirst("/\\*\\*$", "").split("/", -1));
  }
}
