package deliberate.internal.yaml;

import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How keys and keywords are compared, and what is suggested for one that is unknown. */
public final class KeySpelling {
  private KeySpelling() {}

  /** The form in which letter case, and hyphen against underscore, make no difference. */
  public static String fold(String word) {
    return word.strip().toLowerCase(Locale.ROOT).replace('-', '_');
  }

  /** The word as it is spelled among the known ones, or null. */
  public static @Nullable String find(String word, Collection<String> known) {
    String folded = fold(word);
    for (String candidate : known) {
      if (fold(candidate).equals(folded)) {
        return candidate;
      }
    }
    return null;
  }

  /** The nearest of the known words if one is near, else all of them. */
  public static String advice(String word, Collection<String> known) {
    String nearest = nearest(word, known, Math.max(2, word.length() / 3));
    return nearest != null
        ? "did you mean \"" + nearest + "\"?"
        : "use one of: " + String.join(", ", known);
  }

  /** The known word that the fewest edits reach, if no more than {@code edits} do. */
  public static @Nullable String nearest(String word, Collection<String> known, int edits) {
    String folded = fold(word);
    String nearest = null;
    int least = edits + 1;
    for (String candidate : known) {
      if (Math.abs(candidate.length() - folded.length()) < least) {
        int distance = distance(folded, fold(candidate));
        if (distance < least) {
          least = distance;
          nearest = candidate;
        }
      }
    }
    return nearest;
  }

  private static int distance(String from, String to) {
    int[] row = new int[to.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
