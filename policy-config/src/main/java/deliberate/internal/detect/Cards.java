package deliberate.internal.detect;

import java.util.List;
import java.util.Set;

/** Payment card numbers: an issuer's range and length, and the Luhn check digit. */
final class Cards {
  /** Numbers whose first four digits are {@code from} to {@code to}, with these many digits. */
  private record Range(int from, int to, int shortest, int longest) {
    boolean has(int prefix, int digits) {
      return prefix >= from && prefix <= to && digits >= shortest && digits <= longest;
    }
  }

  private static final List<Range> COMMON =
      List.of(
          new Range(4000, 4999, 16, 16), // Visa
          new Range(4000, 4999, 13, 13),
          new Range(5000, 5899, 16, 16), // Mastercard, Maestro
          new Range(2221, 2720, 16, 16), // Mastercard
          new Range(2200, 2205, 16, 16), // Mir
          new Range(3400, 3499, 15, 15), // American Express
          new Range(3700, 3799, 15, 15),
          new Range(3000, 3059, 14, 16), // Diners Club
          new Range(3600, 3699, 14, 16),
          new Range(3800, 3999, 14, 16),
          new Range(3500, 3599, 16, 16), // JCB
          new Range(1800, 1800, 15, 15),
          new Range(2131, 2131, 15, 15),
          new Range(6000, 6999, 16, 16)); // Discover, UnionPay, RuPay, Maestro

  /** These are more often ids than cards, so they count only in groups or after a card word. */
  private static final List<Range> RARE =
      List.of(
          new Range(4000, 4999, 18, 19), // Visa
          new Range(5000, 5099, 12, 19), // Maestro
          new Range(5600, 6999, 12, 19), // Maestro, Discover, UnionPay
          new Range(3528, 3699, 17, 19), // JCB, Diners Club
          new Range(2200, 2205, 17, 19), // Mir
          new Range(8100, 8299, 16, 19), // UnionPay, RuPay
          new Range(9792, 9792, 16, 16), // Troy
          new Range(1000, 1999, 15, 15)); // UATP

  private static final Set<String> WORDS =
      NearbyWords.of(
          """
          card cards cardnumber cardno creditcard cc ccn ccnum pan credit debit visa mastercard amex
          maestro discover jcb diners unionpay karte kreditkarte kartennummer carte tarjeta carta
          """);

  private static final int MOST_DIGITS = 19;

  private Cards() {}

  /** The end of the card number whose first digits are from {@code start} to {@code end}, or -1. */
  static int end(DecodedText text, int start, int end) {
    int digits = end - start;
    if (digits >= 12) {
      return digits <= MOST_DIGITS && isUnbrokenCard(text, start, end) ? end : -1;
    }
    boolean firstGroup = digits == 4 || digits == 6 || digits == 8;
    return firstGroup && !followsDigits(text, start) ? groupsEnd(text, start, end) : -1;
  }

  private static boolean isUnbrokenCard(DecodedText text, int start, int end) {
    boolean common = isIssued(COMMON, text, start, end - start);
    boolean fraction =
        text.at(end) == '.'
            && text.isDigit(end + 1)
            && (text.at(end + 1) != '0' || text.isDigit(end + 2)); // spreadsheets append .0
    if (!(common || isIssued(RARE, text, start, end - start))
        || text.isLetter(end)
        || fraction
        || (text.at(start - 1) == '.' && text.isDigit(start - 2))
        || !passesLuhn(text, start, end)) {
      return false;
    }
    boolean alone = !text.isLetter(start - 1) && !text.joins(start - 1) && !text.joins(end);
    return ((alone || text.at(end) == '.') && common && !NearbyWords.nameAnotherNumber(text, start))
        || NearbyWords.include(text, start, WORDS);
  }

  private static boolean followsDigits(DecodedText text, int start) {
    return text.joins(start - 1) && text.isDigit(start - 2);
  }

  /** The longest run of groups that is a card number; an expiry date may follow it. */
  private static int groupsEnd(DecodedText text, int start, int firstEnd) {
    int card = -1;
    int digits = firstEnd - start;
    int end = firstEnd;
    for (int next = afterSeparator(text, end); next > 0; next = afterSeparator(text, end)) {
      end = text.digitsEnd(next);
      digits += end - next;
      if (digits > MOST_DIGITS || (end - next < 3 && digits - (end - next) != 12)) {
        break;
      }
      boolean goesOn = text.joins(end) && text.at(end) == text.at(firstEnd);
      if (digits >= 12
          && !text.isLetter(end)
          && !goesOn
          && passesLuhn(text, start, end)
          && isGroupedCard(text, start, firstEnd - start, digits)) {
        card = end;
      }
      if (end - next < 3) {
        break;
      }
    }
    return card;
  }

  private static boolean isGroupedCard(DecodedText text, int start, int firstGroup, int digits) {
    boolean common = isIssued(COMMON, text, start, digits);
    if (!common && !isIssued(RARE, text, start, digits)) {
      return false;
    }
    boolean alone = !text.isLetter(start - 1) && !text.joins(start - 1);
    return (alone && firstGroup == 4 && (common || digits == MOST_DIGITS))
        || NearbyWords.include(text, start, WORDS);
  }

  /** Where the next group starts, or -1. A plus is a space in a URL; a line may wrap. */
  private static int afterSeparator(DecodedText text, int groupEnd) {
    int at = groupEnd;
    while (at < groupEnd + 3 && " -._+\t\r\n\u00b7".indexOf(text.at(at)) >= 0) {
      at++;
    }
    return text.isDigit(at) ? at : -1;
  }

  private static boolean isIssued(List<Range> ranges, DecodedText text, int start, int digits) {
    int prefix = 0;
    for (int at = start; at < start + 4; at++) {
      prefix = prefix * 10 + text.at(at) - '0';
    }
    for (Range range : ranges) {
      if (range.has(prefix, digits)) {
        return true;
      }
    }
    return false;
  }

  private static boolean passesLuhn(DecodedText text, int start, int end) {
    int sum = 0;
    boolean doubled = false;
    for (int at = end - 1; at >= start; at--) {
      if (text.isDigit(at)) {
        int value = (text.at(at) - '0') * (doubled ? 2 : 1);
        sum += value > 9 ? value - 9 : value;
        doubled = !doubled;
      }
    }
    return sum % 10 == 0;
  }
}
