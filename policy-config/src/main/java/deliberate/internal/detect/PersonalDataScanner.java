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
    for (int at = text.nextDigitOrAtSign(0); at >= 0; at = text.nextDigitOrAtSign(at)) {
      at = text.at(at) == '@' ? email(at) : number(at);
    }
    return found;
  }

  /** Looks at the digits at {@code start}; returns where to go on. */
  private int number(int start) {
    int digitsEnd = text.digitsEnd(start);
    if (text.isDigit(start - 1)) {
      return digitsEnd;
    }
    int end = Ibans.end(text, start - 2);
    if (end > 0) {
      return report(Kind.IBAN, start - 2, end);
    }
    end = Cards.end(text, start, digitsEnd);
    if (end > 0) {
      return report(Kind.CARD, start, end);
    }
    end = SocialSecurityNumbers.end(text, start, digitsEnd);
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
    return digitsEnd;
  }

  private int email(int atSign) {
    int start = kinds.contains(Kind.EMAIL) ? EmailAddresses.start(text, atSign) : -1;
    int end = start < 0 ? -1 : EmailAddresses.end(text, atSign);
    return end < 0 ? atSign + 1 : report(Kind.EMAIL, start, end);
  }

  /**
   * A value of a kind that was not asked for is passed over, so that no part is taken for another.
   */
  private int report(Kind kind, int start, int end) {
    if (kinds.contains(kind)) {
      int from = text.writtenPosition(start);
      while (!found.isEmpty() && found.get(found.size() - 1).start() >= from) {
        found.remove(found.size() - 1); // a number that turns out to be part of an address
      }
      int free = found.isEmpty() ? 0 : found.get(found.size() - 1).end();
      found.add(new Found(kind, Math.max(from, free), text.writtenPosition(end)));
    }
    return end;
  }
}
