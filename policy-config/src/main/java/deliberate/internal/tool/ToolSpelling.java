package deliberate.internal.tool;

import deliberate.internal.yaml.KeySpelling;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** When one tool's name is likely to be another's, misspelt. */
public final class ToolSpelling {
  /** Shorter names that are one letter apart are often two tools. */
  private static final int SHORTEST_WITH_A_TYPO = 6;

  private static final int LONGEST_WITH_A_TYPO = 128;

  private ToolSpelling() {}

  /**
   * Whether they differ only in case and separators, or by one slip. A first letter or a digit is
   * no slip: {@code set_price} is not {@code get_price}.
   */
  public static boolean isMuchLike(String written, String known) {
    String one = letters(written);
    String other = letters(known);
    if (one.equals(other)) {
      return true;
    }
    return other.length() >= SHORTEST_WITH_A_TYPO
        && one.startsWith(other.substring(0, 1))
        && one.replaceAll("\\D", "").equals(other.replaceAll("\\D", ""))
        && (KeySpelling.nearest(other, List.of(one), 1) != null || hasTwoSwapped(one, other));
  }

  /** Whether one is the other's plural, as two real tools often are. */
  public static boolean differInNumber(String first, String second) {
    return letters(first).equals(letters(second) + "s")
        || letters(second).equals(letters(first) + "s");
  }

  /** Names that are much alike share one of these, so an index of them finds such names. */
  public static Set<String> keys(String name) {
    String letters = letters(name);
    Set<String> keys = new LinkedHashSet<>(List.of(letters));
    for (int i = 1; i < letters.length() && letters.length() <= LONGEST_WITH_A_TYPO; i++) {
      if (!Character.isDigit(letters.charAt(i))) {
        keys.add(letters.substring(0, i) + letters.substring(i + 1));
      }
    }
    return keys;
  }

  public static String letters(String name) {
    return name.toLowerCase(Locale.ROOT)
        .replace("_", "")
        .replace("-", "")
        .replace(".", "")
        .replace(" ", "");
  }

  private static boolean hasTwoSwapped(String one, String other) {
    int at = Arrays.mismatch(one.toCharArray(), other.toCharArray());
    return one.length() == other.length()
        && at + 1 < one.length()
        && one.charAt(at) == other.charAt(at + 1)
        && one.charAt(at + 1) == other.charAt(at)
        && one.endsWith(other.substring(at + 2));
  }
}
