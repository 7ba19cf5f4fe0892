package deliberate.internal.detect;

import java.util.Locale;
import java.util.Set;

/** Reads the words before a number, which often say what it is: a field's name or a sentence. */
final class NearbyWords {
  private static final int REACH = 64;

  /** Names of numbers that are nobody's personal data. */
  private static final Set<String> OTHER_NUMBERS =
      of(
          """
          order orders invoice tracking shipment ticket transaction txn trace span request session
          timestamp ts time created updated nanos micros millis epoch hash checksum crc seed nonce
          sku ean gtin upc isbn barcode imei serial part version size bytes amount total balance
          """);

  /** Words between a name and its number, as in "order number is". */
  private static final Set<String> FILLERS = of("id ids no nr num number numbers code is was at");

  private NearbyWords() {}

  static Set<String> of(String words) {
    return Set.of(words.strip().replace('\n', ' ').split(" ", -1));
  }

  /** Whether one of the words comes shortly before, with no other field's value in between. */
  static boolean include(DecodedText text, int number, Set<String> words) {
    int end = wordEnd(text, number, number);
    while (end > 0) {
      int start = wordStart(text, end, number);
      if (words.contains(word(text, start, end))) {
        return true;
      }
      end = wordEnd(text, start, number);
    }
    return false;
  }

  /** Whether the number is introduced as an order's, a time or the like. */
  static boolean nameAnotherNumber(DecodedText text, int number) {
    int end = wordEnd(text, number, number);
    for (int at = end; end > 0 && at < number; at++) {
      if (text.isDigit(at) || ",;.|\n".indexOf(text.at(at)) >= 0) {
        return false;
      }
    }
    while (end > 0) {
      int start = wordStart(text, end, number);
      String word = word(text, start, end);
      if (!FILLERS.contains(word)) {
        return OTHER_NUMBERS.contains(word);
      }
      end = wordEnd(text, start, number);
    }
    return false;
  }

  /** The end of the last word before {@code from}, or -1 if none is in reach. */
  private static int wordEnd(DecodedText text, int from, int number) {
    for (int at = from - 1; at >= 0 && at >= number - REACH; at--) {
      if (text.isLetter(at)) {
        return at + 1;
      }
      if (text.at(at) == ',' && startsField(text, at + 1, number)) {
        return -1;
      }
    }
    return -1;
  }

  /** Whether a quoted name follows, rather than the next item of a list. */
  private static boolean startsField(DecodedText text, int from, int number) {
    int at = from;
    while (at < number && text.at(at) <= ' ') {
      at++;
    }
    return (text.at(at) == '"' || text.at(at) == '\'') && text.isLetter(at + 1);
  }

  /** A capital after a small letter starts a word, as in {@code cardNumber}. */
  private static int wordStart(DecodedText text, int end, int number) {
    int start = end - 1;
    while (start > number - REACH
        && text.isLetter(start - 1)
        && !(text.at(start) <= 'Z' && text.at(start - 1) >= 'a')) {
      start--;
    }
    return start;
  }

  private static String word(DecodedText text, int start, int end) {
    return text.slice(start, end).toLowerCase(Locale.ROOT);
  }
}
