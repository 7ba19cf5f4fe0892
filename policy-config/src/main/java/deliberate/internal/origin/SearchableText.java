package deliberate.internal.origin;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One message or result, in the form in which values are looked for. It has no index: most texts
 * are never searched, and reading one through is quick.
 */
final class SearchableText {
  /** A longer value is mentioned if each run of this many of its letters is. */
  private static final int RUN = 8;

  /** Stands before and after each field, so that no match spans two. */
  private static final char EDGE = '\0';

  private static final Pattern SEPARATORS = Pattern.compile("[:/=?&#]");

  private final String normal;
  private final String letters;
  private final int endOfFields;

  /** {@code prose} is what the model reads beside the fields. */
  SearchableText(List<String> fields, String prose) {
    StringBuilder all = new StringBuilder().append(EDGE);
    fields.forEach(field -> all.append(field.replace(EDGE, '\1')).append(EDGE));
    String normalFields = ComparedText.normalize(all.toString());
    endOfFields = normalFields.length();
    normal = normalFields + ComparedText.normalize(prose.replace(EDGE, '\1')) + EDGE;
    letters = ComparedText.lettersOf(normal, EDGE);
  }

  int length() {
    return normal.length();
  }

  /** Whether the value's letters are in the text, however spaced or punctuated. */
  boolean mentions(ComparedText value, SearchBudget budget) {
    String wanted = value.letters();
    if (wanted.length() < RUN) {
      budget.spend(letters.length());
      return !wanted.isEmpty() && letters.contains(wanted) && hasWord(wanted, budget);
    }
    for (int from = 0; from + RUN <= wanted.length(); ) {
      int at = letters.indexOf(wanted.substring(from, from + RUN));
      budget.spend(at < 0 ? letters.length() : at);
      if (at < 0) {
        return false;
      }
      int same = RUN;
      while (from + same < wanted.length()
          && wanted.charAt(from + same) == letters.charAt(at + same)) {
        same++;
      }
      from += same - RUN + 1;
    }
    return true;
  }

  /** For a value that it mentions: an address must also be there whole and exactly. */
  boolean states(ComparedText value, SearchBudget budget) {
    if (!value.isAddress()) {
      return true;
    }
    String exact = value.exact();
    for (int at = normal.indexOf(exact); at >= 0; ) {
      int end = endOfWord(at + exact.length());
      for (ComparedText token : tokens(startOfWord(at), end, budget)) {
        if (token.isAddress()
            && (token.exact().equals(exact) || token.host().exact().equals(exact))) {
          return true;
        }
      }
      at = normal.indexOf(exact, end);
    }
    return hasField(value, budget);
  }

  /** Whether the value is the whole of a key or value in a structured result. */
  boolean hasField(ComparedText value, SearchBudget budget) {
    budget.spend(endOfFields);
    for (int at = normal.indexOf(value.exact(), 1); at >= 0 && at < endOfFields; ) {
      int end = normal.indexOf(EDGE, at);
      String field = normal.substring(normal.lastIndexOf(EDGE, at - 1) + 1, end);
      budget.spendSlowly(field.length());
      if (ComparedText.of(field).exact().equals(value.exact())) {
        return true;
      }
      at = normal.indexOf(value.exact(), end + 1);
    }
    return false;
  }

  /**
   * A few letters occur by chance, so they count only as a field, a word, or two words in a row.
   */
  private boolean hasWord(String wanted, SearchBudget budget) {
    if (letters.contains(EDGE + wanted + EDGE)) {
      return true;
    }
    budget.spend(normal.length());
    int checked = 0;
    char first = wanted.charAt(0);
    for (int at = normal.indexOf(first); at >= 0; at = normal.indexOf(first, at + 1)) {
      int end = isInsideWord(at) ? -1 : endOfLetters(wanted, at);
      if (end > checked && !isInsideWord(end)) {
        checked = endOfWord(end);
        if (hasWord(wanted, tokens(startOfWord(at), checked, budget))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean hasWord(String wanted, List<ComparedText> tokens) {
    String previous = "";
    for (ComparedText token : tokens) {
      if (token.letters().equals(wanted) || wanted.equals(previous + token.letters())) {
        return true;
      }
      previous = token.letters();
      // "to:a@b.io" and "b.io/path" hold shorter addresses.
      for (String part : SEPARATORS.split(token.exact(), -1)) {
        if (ComparedText.of(part).letters().equals(wanted)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Where these letters end if they start here, whatever stands between them; else -1. */
  private int endOfLetters(String wanted, int start) {
    int at = start;
    for (int matched = 0; matched < wanted.length(); at++) {
      if (normal.charAt(at) == wanted.charAt(matched)) {
        matched++;
      } else if (normal.charAt(at) == EDGE || Character.isLetterOrDigit(normal.codePointAt(at))) {
        return -1;
      }
    }
    return at;
  }

  private boolean isInsideWord(int at) {
    return isAsciiLetterOrDigit(normal.charAt(at - 1)) && isAsciiLetterOrDigit(normal.charAt(at));
  }

  private static boolean isAsciiLetterOrDigit(char c) {
    return c < 128 && Character.isLetterOrDigit(c);
  }

  private int startOfWord(int inside) {
    int at = inside;
    while (!endsWord(normal.charAt(at - 1))) {
      at--;
    }
    return at;
  }

  private int endOfWord(int inside) {
    int at = inside;
    while (!endsWord(normal.charAt(at))) {
      at++;
    }
    return at;
  }

  private static boolean endsWord(char c) {
    return c <= ' ' || c == '"' || c == ',';
  }

  private List<ComparedText> tokens(int start, int end, SearchBudget budget) {
    budget.spendSlowly(end - start);
    List<ComparedText> tokens = new ArrayList<>();
    ComparedText.forEachToken(normal.substring(start, end), tokens::add);
    return tokens;
  }
}
