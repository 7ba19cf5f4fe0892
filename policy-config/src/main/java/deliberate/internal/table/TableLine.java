package deliberate.internal.table;

import deliberate.internal.yaml.ConfigException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A list, {@code NAME = words}, or a row, {@code programs : words}. Either goes on in the indented
 * lines below it. A line that starts with {@code #} is a comment.
 *
 * @param heading the text of the last line above that is in square brackets, or ""
 * @param names the list's name, or the row's programs
 */
public record TableLine(
    String file,
    int number,
    String heading,
    boolean isList,
    List<String> names,
    List<String> words) {

  /** Reads text that starts at a line of a file, as if below {@code firstHeading}. */
  public static List<TableLine> parse(
      String file, int firstLine, String firstHeading, String text) {
    List<TableLine> lines = new ArrayList<>();
    String heading = firstHeading;
    TableLine open = null;
    int number = firstLine - 1;
    for (String written : text.replace("\ufeff", "").replace('\u00a0', ' ').lines().toList()) {
      number++;
      String line = written.strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      if (line.startsWith("[") && line.endsWith("]")) {
        heading = line.substring(1, line.length() - 1);
        open = null;
        continue;
      }
      List<String> words = new ArrayList<>();
      for (String word : line.replace('\t', ' ').split(" ", -1)) {
        if (!word.isEmpty()) {
          words.add(word);
        }
      }
      boolean indented = Character.isWhitespace(written.charAt(0));
      if (open == null || !indented) {
        boolean list = words.indexOf("=") == 1;
        int sign = list ? 1 : words.indexOf(":");
        if (sign < 1) {
          throw fault(file, number, "write NAME = words, or programs : words, with those spaces");
        }
        open =
            new TableLine(file, number, heading, list, words.subList(0, sign), new ArrayList<>());
        for (String name : open.names) {
          open.require(
              list || name.equals(name.toLowerCase(Locale.ROOT)), "write programs in lower case");
        }
        lines.add(open);
        words = words.subList(sign + 1, words.size());
      }
      if (words.contains(":") || words.contains("=") || words.contains("#")) {
        throw fault(file, number, "a list, row or comment must start a line, with no indent");
      }
      open.words.addAll(words);
    }
    return lines;
  }

  /** The words, of which each must be an option or one of the {@code marks}. */
  public String[] options(String... marks) {
    for (String word : words) {
      if (!word.startsWith("-") && !List.of(marks).contains(word)) {
        throw fault("\"" + word + "\" is not an option; start it with -");
      }
    }
    return words.toArray(new String[0]);
  }

  public String where() {
    return file + ":" + number;
  }

  public void require(boolean holds, String cause) {
    if (!holds) {
      throw fault(cause);
    }
  }

  public ConfigException fault(String cause) {
    return fault(file, number, cause);
  }

  private static ConfigException fault(String file, int number, String cause) {
    return new ConfigException(file + ":" + number + ": " + cause);
  }
}
