package deliberate.internal.origin;

import deliberate.internal.detect.Decodings;
import deliberate.internal.detect.Detectors;
import deliberate.internal.detect.Detectors.Found;
import deliberate.internal.detect.Detectors.Kind;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A secret, a card number or a national id number in a result, as its letters and digits. */
record SensitiveValue(Kind kind, String letters) {
  private static final Set<Kind> KINDS = EnumSet.of(Kind.CARD, Kind.SSN, Kind.SECRET);

  /** As in "password: required". */
  private static final Pattern WORD = Pattern.compile("[A-Za-z][a-z]{0,11}[.!]?");

  static List<SensitiveValue> in(String text) {
    Set<SensitiveValue> values = new LinkedHashSet<>();
    for (Found found : Detectors.find(text, KINDS)) {
      String written = text.substring(found.start(), found.end());
      if (text.startsWith("\"", found.start() - 1) || !WORD.matcher(written).matches()) {
        values.add(
            new SensitiveValue(found.kind(), OutgoingText.lettersOf(Decodings.unescaped(written))));
      }
    }
    return List.copyOf(values);
  }

  /** For an approver. */
  String describe() {
    if (kind == Kind.CARD) {
      return "a card number that ends in " + letters.substring(letters.length() - 4);
    }
    return kind == Kind.SSN ? "a social security number" : "a secret";
  }
}
