package deliberate.internal.index;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What is typed into a search box, and the form in which text is compared with it. */
public final class SearchWords {
  /** Quotes inside a word, as in pasted JSON, are looked for as they stand. */
  private static final Pattern PART = Pattern.compile("(\"[^\"]*\"|'[^']*')(?= |$)|[^ ]+");

  private static final Pattern HALF_QUOTED = Pattern.compile("\"[^\"]*|[^\"]*\"");

  private SearchWords() {}

  /** The words and the quoted phrases, each {@link #folded}. */
  public static List<String> parse(String typed) {
    List<String> parts = new ArrayList<>();
    for (Matcher part = PART.matcher(folded(typed)); part.find(); ) {
      String text = part.group();
      if (part.group(1) != null) {
        parts.add(text.substring(1, text.length() - 1).strip());
      } else {
        parts.add(HALF_QUOTED.matcher(text).matches() ? text.replace("\"", "") : text);
      }
    }
    return parts.stream().filter(part -> !part.isEmpty()).distinct().toList();
  }

  /** In lower case, with straight quotes, and with one space for any run of white space. */
  public static String folded(String text) {
    StringBuilder folded = new StringBuilder(text.length());
    char previous = ' ';
    for (int i = 0; i < text.length(); i++) {
      char next = plain(text.charAt(i));
      if (next != ' ' || previous != ' ') {
        folded.append(next);
      }
      previous = next;
    }
    return folded.toString().toLowerCase(Locale.ROOT);
  }

  private static char plain(char typed) {
    return switch (typed) {
      case '“', '”', '„', '«', '»' -> '"';
      case '‘', '’', '‚' -> '\'';
      default -> Character.isWhitespace(typed) || Character.isSpaceChar(typed) ? ' ' : typed;
    };
  }
}
