package deliberate.internal.redaction;

import deliberate.internal.detect.Detectors;
import deliberate.internal.detect.Detectors.Found;
import deliberate.internal.detect.Detectors.Kind;
import java.util.List;
import java.util.Set;

/** The kinds of personal data that records hide. Most values need no detector to be ruled out. */
final class PersonalData {
  /** A card or social security number has at least this many digits. */
  private static final int FEWEST_DIGITS = 9;

  private static final int LONGEST_ESCAPE = "&#x200b;".length();

  private final Set<Kind> kinds;
  private final boolean onlyLongNumbers;

  PersonalData(Set<Kind> kinds) {
    this.kinds = kinds;
    this.onlyLongNumbers = Set.of(Kind.CARD, Kind.SSN).containsAll(kinds);
  }

  /** What the value holds; {@code field} is its name, or empty. */
  List<Found> find(String field, String value) {
    if (!mayBeIn(value)) {
      return List.of();
    }
    return field.isEmpty()
        ? Detectors.find(value, kinds)
        : Detectors.findInField(field, value, kinds);
  }

  boolean mayBe(Number number) {
    return Math.abs(number.doubleValue()) >= (onlyLongNumbers ? 1e8 : 1e6);
  }

  /** False if no nine digits come without a letter between them, other than an escape's. */
  boolean mayBeIn(String text) {
    if (!onlyLongNumbers) {
      return true;
    }
    int digits = 0;
    int escapeEnd = 0;
    for (int at = 0; at < text.length() && digits < FEWEST_DIGITS; at++) {
      char c = text.charAt(at);
      if (c == '\\' || c == '%' || c == '&') {
        escapeEnd = at + LONGEST_ESCAPE;
      } else if (c >= 'A' && c <= 'z' && c != '_') {
        digits = at < escapeEnd ? digits : 0;
      } else if (Character.isDigit(c)) {
        digits++;
      }
    }
    return digits == FEWEST_DIGITS;
  }
}
