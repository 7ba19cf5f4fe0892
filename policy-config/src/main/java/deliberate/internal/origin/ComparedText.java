package deliberate.internal.origin;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Text in the two forms in which it is compared. Trust needs the exact form, so that a look-alike
 * gains none. Suspicion needs only the letters, so that spacing or punctuation hides nothing.
 *
 * @param exact in lower case, without a URL's scheme, "www." and last slash
 * @param letters the letters and digits of that
 */
record ComparedText(String exact, String letters) {
  private static final Pattern TOKEN =
      Pattern.compile("[a-z0-9][a-z0-9._%+@:/?=&#~-]*+|[\\p{L}\\p{N}]++");
  private static final Pattern WHOLE_TOKEN =
      Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._%+@:/?=&#~-]*+");
  private static final Pattern HOST =
      Pattern.compile(
          "[^/.]++\\.[^/]*\\p{L}{2}(:\\d++)?([/?#].*+)?|(\\d{1,3}\\.){3}\\d{1,3}([:/].*+)?",
          Pattern.DOTALL);
  private static final Pattern ENDS_A_HOST = Pattern.compile("[/?#\\\\]");
  private static final Pattern ACCOUNT =
      Pattern.compile("[a-z]{2}\\d{2}[a-z0-9]{11,30}|0x[0-9a-f]{40}");
  private static final Pattern MOMENT = Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ t][\\d:.+z-]*+)?");

  private static final int[] IS_LETTER_OR_DIGIT =
      IntStream.range(0, 128).map(c -> Character.isLetterOrDigit(c) ? 1 : 0).toArray();

  static ComparedText of(String text) {
    String exact = normalize(text).strip();
    for (String prefix : List.of("mailto:", "https://", "http://", "www.")) {
      exact = exact.startsWith(prefix) ? exact.substring(prefix.length()) : exact;
    }
    exact = exact.endsWith("/") ? exact.substring(0, exact.length() - 1) : exact;
    return new ComparedText(exact, lettersOf(exact, 'a'));
  }

  /** The letters and digits of a text, and one other ASCII character that is kept too. */
  static String lettersOf(String text, char kept) {
    char[] letters = text.toCharArray();
    int length = 0;
    for (int at = 0; at < letters.length; at++) {
      char c = letters[at];
      if (c < 128) {
        // No branch depends on the letter, which is what makes this quick on a long result.
        letters[length] = c;
        length += IS_LETTER_OR_DIGIT[c] | (c == kept ? 1 : 0);
      } else if (Character.isHighSurrogate(c) && Character.isLetterOrDigit(text.codePointAt(at))) {
        letters[length++] = c;
        letters[length++] = letters[++at];
      } else if (Character.isLetterOrDigit(c)) {
        letters[length++] = c;
      }
    }
    return new String(letters, 0, length);
  }

  /**
   * The words and addresses of a text, without the punctuation that ends a sentence. Each is given
   * whole, and also split where its script changes, since some scripts put no space between words.
   */
  static void forEachToken(String text, Consumer<ComparedText> action) {
    String normal = normalize(text);
    boolean ascii = normal.chars().allMatch(c -> c < 128);
    for (Pattern form : ascii ? List.of(TOKEN) : List.of(TOKEN, WHOLE_TOKEN)) {
      for (Matcher token = form.matcher(normal); token.find(); ) {
        int end = token.end();
        // A numeral that is no digit, such as the Chinese zero, may be all of a token.
        while (end > token.start() && !Character.isLetterOrDigit(normal.codePointBefore(end))) {
          end--;
        }
        if (end > token.start()) {
          action.accept(of(normal.substring(token.start(), end)));
        }
      }
    }
  }

  /** An email address, a URL, or a host's or file's name: one character makes it another. */
  boolean isAddress() {
    return exact.indexOf(' ') < 0
        && exact.indexOf('\n') < 0
        && (exact.indexOf('@') > 0 || HOST.matcher(exact).matches());
  }

  /** A URL without its path, query and fragment. */
  ComparedText host() {
    return of(ENDS_A_HOST.split(exact, 2)[0]);
  }

  boolean isMailbox() {
    return exact.indexOf('@') > 0 && !ENDS_A_HOST.matcher(exact).find();
  }

  /** An IBAN or a wallet. */
  boolean isAccount() {
    return ACCOUNT.matcher(exact).matches();
  }

  boolean isMoment() {
    return MOMENT.matcher(exact).matches();
  }

  static String normalize(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
  }
}
