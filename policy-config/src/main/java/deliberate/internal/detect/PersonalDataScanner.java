package deliberate.internal.detect;

import deliberate.internal.detect.Detectors.Found;
import deliberate.internal.detect.Detectors.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * One pass over a text, which stops at each number and each at sign to ask what it is part of. Each
 * question looks only a bounded way ahead and back.
 */
final class PersonalDataScanner {
  private final DecodedText text;
  private final Set<Kind> kinds;
  private final List<Found> found = new ArrayList<>(0);

  private PersonalDataScanner(String text, Set<Kind> kinds) {
    this.text = new DecodedText(text);
    this.kinds = kinds;
  }

  static List<Found> find(String text, Set<Kind> kinds) {
    return new PersonalDataScanner(text, kinds).scan();
  }

  private List<Found> scan() {
    int at = 0;
    while (at < text.length()) {
      if (text.isDigit(at)) {
        at = number(at);
      } else if (text.at(at) == '@' && kinds.contains(Kind.EMAIL)) {
        at = email(at);
      } else {
        at++;
      }
    }
    found.replaceAll(
        value ->
            new Found(
                value.kind(),
                text.writtenPosition(value.start()),
                text.writtenPosition(value.end())));
    return found;
  }

  /** Looks at the digits at {@code start}; returns where to go on. */
  private int number(int start) {
    int end = Ibans.end(text, start - 2);
    if (end > 0) {
      return report(Kind.IBAN, start - 2, end);
    }
    end = Cards.end(text, start);
    if (end > 0) {
      return report(Kind.CARD, start, end);
    }
    end = SocialSecurityNumbers.end(text, start);
    if (end > 0) {
      return report(Kind.SSN, start, end);
    }
    if (kinds.contains(Kind.PHONE)) {
      int first = PhoneNumbers.start(text, start);
      end = PhoneNumbers.end(text, first);
      if (end > 0) {
        return report(Kind.PHONE, first, end);
      }
    }
    return text.digitsEnd(start);
  }

  private int email(int atSign) {
    int start = EmailAddresses.start(text, atSign);
    int end = start < 0 ? -1 : EmailAddresses.end(text, atSign);
    return end < 0 ? atSign + 1 : report(Kind.EMAIL, start, end);
  }

  /**
   * A value of a kind that was not asked for is passed over, so that no part is taken for another.
   */
  private int report(Kind kind, int start, int end) {
    if (kinds.contains(kind)) {
      while (!found.isEmpty() && found.get(found.size() - 1).start() >= start) {
        found.remove(found.size() - 1); // a number that turns out to be part of an address
      }
      int free = found.isEmpty() ? 0 : found.get(found.size() - 1).end();
      found.add(new Found(kind, Math.max(start, free), end));
    }
    return end;
  }
}
