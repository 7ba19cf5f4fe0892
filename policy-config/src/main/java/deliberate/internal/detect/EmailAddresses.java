package deliberate.internal.detect;

import java.util.Locale;
import java.util.Set;

/** Email addresses, read outwards from the at sign. */
final class EmailAddresses {
  private static final int LONGEST_PART = 255;

  /** {@code logo@2x.png} is a file. */
  private static final Set<String> FILE_ENDINGS =
      NearbyWords.of("png jpg jpeg gif svg webp js css json ts tgz jar txt html yaml yml service");

  private EmailAddresses() {}

  /** The start of the name before the at sign, or -1. */
  static int start(DecodedText text, int atSign) {
    int start = atSign;
    while (atSign - start < LONGEST_PART && isInName(text, start - 1)) {
      start--;
    }
    while (start < atSign && ".-+".indexOf(text.at(start)) >= 0 && !text.isDigit(start + 1)) {
      start++;
    }
    return start == atSign || isUrlLogin(text, start) ? -1 : start;
  }

  /** The end of the domain after the at sign, or -1. */
  static int end(DecodedText text, int atSign) {
    int end = -1;
    int at = atSign;
    do {
      int label = ++at;
      while (at - atSign < LONGEST_PART && (isWordCharacter(text.at(at)) || text.joins(at))) {
        at++;
      }
      if (at == label) {
        break;
      }
      int letters = label;
      while (letters < at && Character.isLetter(text.at(letters))) {
        letters++;
      }
      if (label > atSign + 1 && letters - label >= 2 && !text.isDigit(letters)) {
        String ending = text.slice(label, letters).toLowerCase(Locale.ROOT);
        end = FILE_ENDINGS.contains(ending) ? end : letters;
      }
    } while (text.at(at) == '.');
    boolean gitRemote =
        text.at(end) == ':' && text.slice(Math.max(0, atSign - 3), atSign).equals("git");
    return gitRemote ? -1 : end;
  }

  private static boolean isInName(DecodedText text, int at) {
    char c = text.at(at);
    return isWordCharacter(c)
        || "_+-".indexOf(c) >= 0
        || (c == '.' && text.at(at - 1) != '.')
        || (c == '\'' && text.isLetter(at - 1) && text.isLetter(at + 1)); // o'brien
  }

  /** Scripts from Thai on put no space between words, so a sentence would become the name. */
  private static boolean isWordCharacter(char c) {
    return c < '\u0e00' && Character.isLetterOrDigit(c);
  }

  /** As in {@code postgres://app:password@db.example.com}. */
  private static boolean isUrlLogin(DecodedText text, int start) {
    int at = start - 1;
    if (text.at(at) == ':') {
      do {
        at--;
      } while (start - at < LONGEST_PART && isInName(text, at));
    }
    return text.at(at) == '/' && text.at(at - 1) == '/' && text.at(at - 2) == ':';
  }
}
