package deliberate.internal.shell;

import deliberate.internal.table.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Which of a program's options take a value. Without that, {@code -Fc} looks like {@code -F -c}.
 */
final class ProgramOptions {
  private static final ProgramOptions UNLISTED = new ProgramOptions(List.of());
  private static final Table.Rows<ProgramOptions> BY_PROGRAM =
      new Table("program-options.txt")
          .oneRowEach(line -> new ProgramOptions(List.of(line.options("SHORTENS"))));

  private final Set<String> words;
  private final String letters;
  private final boolean shortens;

  ProgramOptions(List<String> row) {
    words = new HashSet<>(row);
    shortens = words.contains("SHORTENS");
    StringBuilder valued = new StringBuilder();
    for (String word : row) {
      if (word.length() == 2 && word.charAt(0) == '-') {
        valued.append(word.charAt(1));
      }
    }
    letters = valued.toString();
  }

  static ProgramOptions of(String program) {
    return Objects.requireNonNullElse(BY_PROGRAM.first(program), UNLISTED);
  }

  /** Whether the word is an option that is listed as taking the next word. */
  boolean takesNext(String word) {
    return word.startsWith("--") ? words.contains(word) : valuedLetter(word) == word.length() - 1;
  }

  /** Whether the word is one of the long options that {@code --*} stands for. */
  boolean presumablyTakesNext(String word) {
    return words.contains("--*")
        && word.startsWith("--")
        && word.indexOf('=') < 0
        && !words.contains("!" + word);
  }

  /** Where in a word such as {@code -Atc} the letter with a value is, or else past its end. */
  private int valuedLetter(String word) {
    if (!letters.isEmpty() && word.startsWith("-")) {
      for (int i = 1; i < word.length() && Character.isLetterOrDigit(word.charAt(i)); i++) {
        if (letters.indexOf(word.charAt(i)) >= 0) {
          return i;
        }
      }
    }
    return word.length();
  }

  /**
   * Whether the word gives the option, alone, among other letters or with {@code =} and a value.
   */
  boolean gives(String word, String option) {
    if (isLetter(option)) {
      int last = word.startsWith("-") ? Math.min(valuedLetter(word), 7) : 0;
      for (int i = 1; i <= last && i < word.length(); i++) {
        if (word.charAt(i) == option.charAt(1)) {
          return true;
        } else if (!Character.isLetter(word.charAt(i))) {
          break;
        }
      }
      return false;
    }
    int equals = word.indexOf('=');
    int length = equals < 0 ? word.length() : equals;
    return (length == option.length() || (shortens && length > 3 && word.startsWith("--")))
        && word.regionMatches(true, 0, option, 0, length);
  }

  /**
   * Where the option's value starts in the word: past its end if the value is the next word, and -1
   * if the word does not give the option.
   */
  int valueStart(String word, String option) {
    int next = word.length() + 1;
    if (!gives(word, option)) {
      return -1;
    } else if (!isLetter(option)) {
      return word.indexOf('=') < 0 ? next : word.indexOf('=') + 1;
    }
    int after = word.indexOf(option.charAt(1)) + 1;
    if (after < word.length() && (after == 2 || after == valuedLetter(word) + 1)) {
      return word.charAt(after) == '=' ? after + 1 : after;
    }
    return word.endsWith(option.substring(1)) ? next : -1;
  }

  private static boolean isLetter(String option) {
    return option.length() == 2 && option.charAt(0) == '-';
  }
}
