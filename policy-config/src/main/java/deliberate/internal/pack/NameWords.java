package deliberate.internal.pack;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Names as the words that they are made of. */
public final class NameWords {
  private NameWords() {}

  /** {@code deleteDBCluster2} and {@code delete-db-cluster} both give delete, db, cluster. */
  public static List<String> of(String name) {
    List<String> words = new ArrayList<>(4);
    int start = 0;
    for (int i = 0; i <= name.length(); i++) {
      boolean letter = i < name.length() && Character.isLetter(name.charAt(i));
      if (!letter || (i > start && startsHump(name, i))) {
        if (i > start) {
          words.add(lower(name.substring(start, i)));
        }
        start = letter ? i : i + 1;
      }
    }
    return words;
  }

  private static boolean startsHump(String name, int i) {
    return Character.isUpperCase(name.charAt(i))
        && (Character.isLowerCase(name.charAt(i - 1))
            || (i + 1 < name.length() && Character.isLowerCase(name.charAt(i + 1))));
  }

  /** Whether any of the words is in the table as it stands. */
  public static boolean anyExactly(List<String> words, Set<String> table) {
    for (String word : words) {
      if (table.contains(word)) {
        return true;
      }
    }
    return false;
  }

  /** Whether any of the words, or its singular, is in the table. */
  public static boolean any(List<String> words, Set<String> table) {
    for (String word : words) {
      if (table.contains(word)
          || (word.endsWith("s") && table.contains(word.substring(0, word.length() - 1)))) {
        return true;
      }
    }
    return false;
  }

  static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
