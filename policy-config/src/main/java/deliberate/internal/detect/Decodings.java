package deliberate.internal.detect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a text says once the URL-, base64- and hex-encoded parts of it are decoded. */
public final class Decodings {
  /** How many encodings may lie one inside another. */
  private static final int DEPTH = 3;

  private static final Pattern PERCENT = Pattern.compile("(?:%\\p{XDigit}{2})++");
  private static final Pattern BASE64 = Pattern.compile("[\\w+/-][\\w+/\\r\\n-]{7,}+");
  private static final Pattern HEX = Pattern.compile("\\p{XDigit}[\\p{XDigit}\\s:x\\\\-]{11,}+");
  private static final Pattern BETWEEN_HEX = Pattern.compile("0x|\\P{XDigit}");
  private static final Pattern READABLE = Pattern.compile("[[^\\p{Cc}\\ufffd]\\s]{6,}+");

  private Decodings() {}

  /**
   * Each reading, and the outermost encoding that hid it. The first is the text itself, with "".
   */
  public static Map<String, String> of(String text) {
    Map<String, String> readings = new LinkedHashMap<>();
    add(text, "", DEPTH, readings);
    return readings;
  }

  /** The text without its JSON, URL and HTML escapes. */
  public static String unescaped(String text) {
    String bytes =
        PERCENT
            .matcher(text)
            .replaceAll(run -> Matcher.quoteReplacement(fromHex(run.group().replace("%", ""), 0)));
    DecodedText decoded = new DecodedText(bytes);
    StringBuilder plain = new StringBuilder(bytes.length());
    for (char next; (next = decoded.at(plain.length())) != DecodedText.END; ) {
      plain.append(next);
    }
    return plain.toString();
  }

  private static void add(String text, String encoding, int depth, Map<String, String> readings) {
    if (!text.isEmpty() && readings.putIfAbsent(text, encoding) == null && depth > 0) {
      boolean outermost = encoding.isEmpty();
      add(unescaped(text), outermost ? "URL" : encoding, depth - 1, readings);
      add(base64In(text), outermost ? "base64" : encoding, depth - 1, readings);
      add(hexIn(text), outermost ? "hex" : encoding, depth - 1, readings);
    }
  }

  /** A run may start with letters of a path or a word, so it is read from each of four places. */
  private static String base64In(String text) {
    StringBuilder readable = new StringBuilder();
    for (Matcher next = BASE64.matcher(text); next.find(); ) {
      String run = next.group().replace('-', '+').replace('_', '/');
      run = run.replace("\r", "").replace("\n", "");
      for (int start = 0; start < 4 && start + 8 <= run.length(); start++) {
        int end = (run.length() - start) % 4 == 1 ? run.length() - 1 : run.length();
        keep(new String(Base64.getDecoder().decode(run.substring(start, end)), UTF_8), readable);
      }
    }
    return readable.toString();
  }

  private static String hexIn(String text) {
    StringBuilder readable = new StringBuilder();
    for (Matcher next = HEX.matcher(text); next.find(); ) {
      String digits = BETWEEN_HEX.matcher(next.group()).replaceAll("");
      for (int start = 0; start < 2 && start < digits.length(); start++) {
        keep(fromHex(digits, start), readable);
      }
    }
    return readable.toString();
  }

  private static String fromHex(String digits, int start) {
    int end = digits.length() - (digits.length() - start) % 2;
    return new String(HexFormat.of().parseHex(digits.substring(start, end)), UTF_8);
  }

  private static void keep(String decoded, StringBuilder readable) {
    for (Matcher next = READABLE.matcher(decoded); next.find(); ) {
      readable.append(decoded, next.start(), next.end()).append('\n');
    }
  }
}
