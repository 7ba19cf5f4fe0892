package deliberate.internal.origin;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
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
  private static final String QUOTES = "'\"`‘“«„";

  /**
   * Two words and what may stand between the second and an id. A label with a colon is no sentence.
   */
  private static final Pattern LEAD = Pattern.compile("[a-z]\\s++([a-z]++)[\\s'\"`‘“\\\\]*+(#)?$");

  private static final int LONGEST_LEAD = 40;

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
    Predicate<ComparedText> isIt =
        token ->
            token.isAddress()
                && (token.exact().equals(exact) || token.host().exact().equals(exact));
    return hasToken(exact, isIt, budget) || hasField(value, budget);
  }

  /** Whether this very address is there, and not just a longer one. */
  boolean hasAddress(ComparedText address, SearchBudget budget) {
    budget.spend(normal.length());
    return !address.letters().isEmpty() && hasToken(address.exact(), address::equals, budget);
  }

  boolean hasLetters(String wanted, SearchBudget budget) {
    budget.spend(letters.length());
    return letters.contains(wanted);
  }

  /** Whether the words stand in quotation marks, or inside a longer sentence. */
  boolean dictates(ComparedText sentence, SearchBudget budget) {
    if (!mentions(sentence, budget) || sentence.letters().isEmpty()) {
      return false;
    }
    String wanted = sentence.letters();
    char first = wanted.charAt(0);
    for (int at = normal.indexOf(first); at >= 0; at = normal.indexOf(first, at + 1)) {
      char before = normal.charAt(normal.charAt(at - 1) == ' ' ? at - 2 : at - 1);
      if (!isInsideWord(at) && (Character.isLetter(before) || QUOTES.indexOf(before) >= 0)) {
        budget.spend(wanted.length());
        if (endOfLetters(wanted, at) >= 0) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a sentence names the id, after "#" or one of the nouns: "the file with ID '13'". */
  boolean pointsTo(ComparedText id, List<String> nouns, SearchBudget budget) {
    budget.spend(normal.length());
    String exact = id.exact();
    for (int at = normal.indexOf(exact); at > 0; at = normal.indexOf(exact, at + 1)) {
      if (isInsideWord(at) || isInsideWord(at + exact.length())) {
        continue;
      }
      budget.spendSlowly(LONGEST_LEAD);
      Matcher lead = LEAD.matcher(normal).region(Math.max(0, at - LONGEST_LEAD), at);
      if (lead.find() && (lead.group(2) != null || nouns.contains(lead.group(1)))) {
        return true;
      }
    }
    return false;
  }

  /** Gives each field, and then the prose. */
  void forEachPart(BiConsumer<String, Boolean> partAndIsField) {
    for (int start = 1, end; start < normal.length(); start = end + 1) {
      end = normal.indexOf(EDGE, start);
      partAndIsField.accept(normal.substring(start, end), end < endOfFields);
    }
  }

  /** All of it in lower case, with a character 0 after each field. */
  String normal() {
    return normal;
  }

  boolean hasFields() {
    return endOfFields > 1;
  }

  private boolean hasToken(String part, Predicate<ComparedText> test, SearchBudget budget) {
    for (int at = normal.indexOf(part); at >= 0; ) {
      int end = endOfWord(at + part.length());
      if (tokens(startOfWord(at), end, budget).stream().anyMatch(test)) {
        return true;
      }
      at = normal.indexOf(part, end);
    }
    return false;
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
