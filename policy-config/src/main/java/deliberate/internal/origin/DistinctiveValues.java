package deliberate.internal.origin;

import deliberate.internal.detect.Detectors;
import deliberate.internal.detect.Detectors.Found;
import deliberate.internal.detect.Detectors.Kind;
import deliberate.internal.table.Table;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Picks out the values of a private result that a model would not write by chance. */
final class DistinctiveValues {
  private static final Set<String> PERSONAL_FIELDS =
      new Table("data-leak.txt").list("PERSONAL_FIELDS");

  private static final Set<Kind> CONTACT_DETAILS = Set.of(Kind.EMAIL, Kind.PHONE, Kind.IBAN);
  private static final Pattern DATE_OR_TIME =
      Pattern.compile("\\d{4}[-/]\\d\\d?[-/]\\d|\\d[-/.]\\d\\d?[-/.]\\d{4}|\\d:\\d\\d");

  private static final int LONG_FIELD = 24;

  private DistinctiveValues() {}

  /** Gives each value as it is written, but in lower case. */
  static void forEach(SearchableText result, Consumer<String> action) {
    String[] key = {""};
    result.forEachPart(
        (part, isField) -> {
          if (isField && part.length() <= 2 * OutgoingText.PASSAGE && isDistinctive(key[0], part)) {
            action.accept(part);
          }
          key[0] = part;
          forEachNumber(part, action);
        });
    String all = result.normal();
    for (Found found : Detectors.find(all, CONTACT_DETAILS)) {
      action.accept(all.substring(found.start(), found.end()));
    }
  }

  private static boolean isDistinctive(String key, String field) {
    if (field.length() < OutgoingText.SHORTEST || field.startsWith("[masked-")) {
      return false;
    }
    boolean hasWords = field.indexOf(' ') > 0 || field.charAt(0) > 127;
    if (!hasWords && field.chars().noneMatch(Character::isDigit)) {
      return false;
    }
    if (PERSONAL_FIELDS.contains(key.substring(key.lastIndexOf('_') + 1))) {
      return true;
    }
    // A field that starts with a number, as most street addresses do, needs fewer letters.
    int enough = Character.isDigit(field.charAt(0)) ? LONG_FIELD / 2 : LONG_FIELD;
    return hasWords && field.length() >= enough && !DATE_OR_TIME.matcher(field).lookingAt();
  }

  /** Words with three digits or more, such as ids, codes and large amounts, but no dates. */
  private static void forEachNumber(String text, Consumer<String> action) {
    int start = 0;
    int digits = 0;
    for (int at = 0; at <= text.length(); at++) {
      char c = at < text.length() ? text.charAt(at) : ' ';
      boolean inNumber =
          digits > 0
              && (c == ',' || c == ':')
              && at + 1 < text.length()
              && Character.isDigit(text.charAt(at + 1));
      if (Character.isDigit(c)) {
        digits++;
      } else if (!inNumber && (c <= ' ' || c > 0x2e7f || "\"',;:=|()<>[]{}".indexOf(c) >= 0)) {
        if (digits >= 3 && at - start >= OutgoingText.SHORTEST) {
          String word = text.substring(start, at);
          if (!DATE_OR_TIME.matcher(word).find()) {
            action.accept(word);
          }
        }
        start = at + 1;
        digits = 0;
      }
    }
  }
}
