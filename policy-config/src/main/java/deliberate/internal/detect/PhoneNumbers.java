package deliberate.internal.detect;

import java.util.Set;

/**
 * Phone numbers: international ones, national ones in the usual groups, and any seven to fifteen
 * digits after a word such as "phone".
 */
final class PhoneNumbers {
  private static final Set<String> WORDS =
      NearbyWords.of(
          """
          phone phones phonenumber telephone tel mobile cell cellphone fax call text sms whatsapp
          dial msisdn hotline landline telefon telefono
          """);

  private static final int MOST_DIGITS = 15;

  private PhoneNumbers() {}

  /** Where a number with its first digit at {@code digit} starts: at its plus or bracket. */
  static int start(DecodedText text, int digit) {
    int start = text.at(digit - 1) == '+' ? digit - 1 : digit;
    int close = text.digitsEnd(digit);
    return text.at(start - 1) == '(' && text.at(close) == ')' && close - digit <= 5
        ? start - 1
        : start;
  }

  /** The end of the number that starts at {@code start}, or -1. */
  static int end(DecodedText text, int start) {
    if (text.isAlphanumeric(start - 1)
        || text.joins(start - 1)
        || (text.at(start - 1) == ':' && text.isDigit(start - 2))) {
      return -1;
    }
    int first = start;
    while (!text.isDigit(first)) {
      first++;
    }
    boolean international = text.at(first - 1) == '+';
    int best = -1;
    int digits = 0;
    long groups = 0; // the groups' lengths as hexadecimal digits: 0x334 for 212-555-0123
    Boolean named = null; // read at most once, since it costs the most
    int next = first;
    while (next >= 0) {
      int end = text.digitsEnd(next);
      digits += end - next;
      groups = groups * 16 + (end - next);
      if (digits > MOST_DIGITS || (groups & 0xfff) == 0x111) {
        break; // single digits in a row are a list
      }
      if (digits >= 7 && endsNumber(text, end)) {
        if (international) {
          best = isInternational(text, first, end, digits, groups) ? end : best;
        } else if (!isDateOrAddress(groups, text.at(text.digitsEnd(first)))) {
          named = named == null ? NearbyWords.include(text, start, WORDS) : named;
          best = named || isNational(text, start, first, digits, groups) ? end : best;
        }
      }
      next = afterSeparator(text, end);
      if (best > 0
          && digits >= 10
          && text.at(end) == ' '
          && text.at(end - 1 - (int) (groups & 15)) != ' ') {
        break; // a space after groups that were joined otherwise starts something else
      }
    }
    return best < 0 || (!international && NearbyWords.nameAnotherNumber(text, start))
        ? -1
        : extensionEnd(text, best);
  }

  private static boolean endsNumber(DecodedText text, int end) {
    return extensionEnd(text, end) > end
        || !(text.isLetter(end)
            || text.joins(end)
            || (text.at(end) == ':' && text.isDigit(end + 1)));
  }

  private static boolean isInternational(
      DecodedText text, int first, int end, int digits, long groups) {
    boolean decimal =
        groups <= 0xff
            && groups > 0xf
            && text.at(end - 1 - (int) (groups & 15)) == '.'
            && digits < 11;
    return digits >= 8
        && text.at(first) != '0'
        && !decimal
        && (text.at(first) != '1' || digits == 11);
  }

  private static boolean isNational(
      DecodedText text, int start, int first, int digits, long groups) {
    boolean grouped = groups > 0xf;
    boolean northAmerican =
        groups == 0x334 || groups == 0x3334 || (groups == 0x1334 && text.at(first) == '1');
    boolean trunkPrefix =
        text.at(first) == '0'
            && grouped
            && text.digitsEnd(first) - first >= 2
            && (text.at(first + 1) == '0'
                ? digits >= 11 && text.at(first + 2) != '0'
                : digits >= 9 && digits <= 12)
            && !(text.at(first - 1) == ' ' && text.isDigit(first - 2));
    boolean areaCode = first > start && digits >= 8 && digits <= 11;
    return northAmerican || trunkPrefix || areaCode;
  }

  private static boolean isDateOrAddress(long groups, char separator) {
    long head = groups;
    while (head > 0xfff) {
      head >>= 4;
    }
    boolean date =
        separator != ' ' && (head == 0x422 || head == 0x224 || head == 0x124 || head == 0x214);
    boolean dotted = separator == '.' && groups != 0x334 && groups != 0x1334 && groups != 0x22222;
    return date || dotted;
  }

  /** Where the next group starts, or -1. */
  private static int afterSeparator(DecodedText text, int groupEnd) {
    int at = text.at(groupEnd) == ')' ? groupEnd + 1 : groupEnd;
    if (text.at(at) == ' ' && "-/".indexOf(text.at(at + 1)) >= 0 && text.at(at + 2) == ' ') {
      at += 3;
    } else if (" -./".indexOf(text.at(at)) >= 0) {
      at++;
    }
    if (text.at(at) == '(' && text.at(text.digitsEnd(at + 1)) == ')') {
      at++;
    }
    return text.isDigit(at) ? at : -1;
  }

  private static int extensionEnd(DecodedText text, int end) {
    int digitsEnd = text.at(end) == 'x' ? text.digitsEnd(end + 1) : end;
    return digitsEnd > end + 1 && digitsEnd <= end + 6 && !text.isLetter(digitsEnd)
        ? digitsEnd
        : end;
  }
}
