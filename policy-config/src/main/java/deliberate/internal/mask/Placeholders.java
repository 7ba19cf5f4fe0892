package deliberate.internal.mask;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text that stands for a masked value, such as {@code [masked-card-bcdfghjkmnpqrs]}. It has no
 * digit, so that no detector takes it for a value, and nothing that JSON would escape.
 */
public final class Placeholders {
  static final String START = "[masked-";

  private static final String LETTERS = "bcdfghjkmnpqrstv";
  private static final int LENGTH = 14;

  static final Pattern EXACT = Pattern.compile("\\[masked-[a-z]{1,8}(-[a-z]{" + LENGTH + "})?]");

  /** Also one that a model has guessed or mistyped. */
  private static final Pattern LIKE =
      Pattern.compile("(?i)\\[masked-[\\w-]{1,48}]?|masked-[a-z]{1,8}-\\w{" + LENGTH + "}]?");

  private Placeholders() {}

  /** {@code digest} is a keyed hash of the value, in hex. */
  public static String of(String kind, String digest) {
    StringBuilder text = new StringBuilder(START).append(kind).append('-');
    for (int i = 0; i < LENGTH; i++) {
      text.append(LETTERS.charAt(Character.digit(digest.charAt(i), 16)));
    }
    return text.append(']').toString();
  }

  /** For text from which nothing will be restored, such as a record in observe mode. */
  public static String unnamed(String kind, String value) {
    return START + kind + "]";
  }

  public static boolean isWellFormed(String text) {
    return EXACT.matcher(text).matches();
  }

  /** All that is meant as a placeholder in the text. */
  public static List<String> in(String text) {
    List<String> found = new ArrayList<>(0);
    for (Matcher next = LIKE.matcher(text); next.find(); ) {
      found.add(next.group());
    }
    return found;
  }
}
