package deliberate.internal.detect;

import java.util.Set;

/** US social security numbers. They have no check digit, so bare digits need a word before them. */
final class SocialSecurityNumbers {
  private static final Set<String> WORDS =
      NearbyWords.of("ssn ssns ss ssid social socialsecurity socialsecuritynumber itin taxpayer");

  private SocialSecurityNumbers() {}

  /** The end of the number whose first digits are from {@code start} to {@code first}, or -1. */
  static int end(DecodedText text, int start, int first) {
    if (first - start == 9) {
      boolean alone = !text.isLetter(first) && !text.joins(first);
      return alone && isNamed(text, start) ? first : -1;
    }
    int group = first - start == 3 ? afterSeparator(text, first) : -1;
    if (group < 0 || text.digitsEnd(group) != group + 2) {
      return -1;
    }
    int serial = afterSeparator(text, group + 2);
    int end = serial + 4;
    if (serial < 0 || text.digitsEnd(serial) != end || text.isLetter(end)) {
      return -1;
    }
    boolean alone = !text.isLetter(start - 1) && !text.joins(start - 1) && !text.joins(end);
    boolean plain =
        alone
            && text.at(first) == text.at(group + 2)
            && !(text.at(first) == ' ' && continuesANumber(text, start))
            && isIssued(
                text.slice(start, first), text.slice(group, group + 2), text.slice(serial, end))
            && !NearbyWords.nameAnotherNumber(text, start);
    return plain || isNamed(text, start) ? end : -1;
  }

  private static boolean isNamed(DecodedText text, int start) {
    return NearbyWords.include(text, start, WORDS) && !NearbyWords.nameAnotherNumber(text, start);
  }

  private static boolean continuesANumber(DecodedText text, int start) {
    return text.at(start - 1) == '+' || (text.at(start - 1) == ' ' && text.isDigit(start - 2));
  }

  private static int afterSeparator(DecodedText text, int at) {
    if (text.at(at) == ' ' && text.at(at + 1) == '-' && text.at(at + 2) == ' ') {
      return at + 3;
    }
    return "- .".indexOf(text.at(at)) >= 0 ? at + 1 : -1;
  }

  /** Areas from 900 up are taxpayer numbers, which are used in the same places. */
  private static boolean isIssued(String area, String group, String serial) {
    return !area.equals("000")
        && !area.equals("666")
        && !group.equals("00")
        && !serial.equals("0000");
  }
}
