package deliberate.internal.detect;

import static deliberate.internal.detect.TokenShapes.isAlphanumeric;
import static deliberate.internal.detect.TokenShapes.isTokenCharacter;

import deliberate.internal.detect.Detectors.Found;
import deliberate.internal.detect.Detectors.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * One pass over one text, finding tokens, private keys, URL passwords and the values of secret
 * names. It never reports a shell substitution, since an approver must see what would run.
 */
public final class SecretScanner {
  /** What stands for a secret that was taken out. It is no secret itself. */
  public static final String MARK = "[REDACTED]";

  private static final int LONGEST_KEY = 128;
  private static final String[] SCHEMES = {"Bearer ", "Basic ", "Token "};

  private final String text;
  private final SecretKeys keys;
  private final List<Found> found = new ArrayList<>(0);

  private SecretScanner(String text, SecretKeys keys) {
    this.text = text;
    this.keys = keys;
  }

  /** The secrets in the text, in order. */
  public static List<Found> find(String text, SecretKeys keys) {
    return isPlain(text) ? List.of() : scan(text, keys);
  }

  static List<Found> scan(String text, SecretKeys keys) {
    return new SecretScanner(text, keys).scan();
  }

  /** Short words, with no sign that could introduce a value. Names and most prose are that. */
  public static boolean isPlain(String text) {
    int wordStart = 0;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      wordStart = c == ' ' ? at + 1 : wordStart;
      if (at + 1 - wordStart >= TokenShapes.SHORTEST
          || c == ':'
          || c == '='
          || c == '\''
          || (c == '-' && text.startsWith("--", at))) {
        return false;
      }
    }
    return true;
  }

  private List<Found> scan() {
    int at = 0;
    while (at < text.length()) {
      if (text.charAt(at) == '\\' && "nrt".indexOf(charAt(at + 1)) >= 0) {
        at += 2; // an escaped line end in JSON text is no part of the word after it
      } else if (isTokenCharacter(text.charAt(at))) {
        at = word(at);
      } else {
        at++;
      }
    }
    return found;
  }

  /** Looks at the word at {@code start} and what it introduces; returns where to go on. */
  private int word(int start) {
    int end = start;
    while (isTokenCharacter(charAt(end))) {
      end++;
    }
    if (isProse(start, end)) {
      return end;
    }
    for (int part = start; end - part >= TokenShapes.SHORTEST; part++) {
      if ((part == start || !isAlphanumeric(text.charAt(part - 1)))
          && TokenShapes.startsToken(text, part, end)) {
        return report(part, charAt(end - 1) == '.' ? end - 1 : end);
      }
    }
    if (text.startsWith("://", end)) {
      return urlPassword(end + 3);
    }
    if (end - start >= 10 && text.startsWith("-----BEGIN", end - 10)) {
      return privateKey(end);
    }
    if (end - start == 6 && text.regionMatches(true, start, "Bearer ", 0, 7)) {
      int stop = bareEnd(end + 1);
      return stop - end > 16 && !isReference(end + 1, stop) ? report(end + 1, stop) : end;
    }
    if (isWord(start, end, "-u") || isWord(start, end, "--user")) {
      return userAndPassword(end);
    }
    if (isWord(start, end, "PASSWORD") && text.startsWith(" '", end)) {
      return value(end + 1); // SQL
    }
    int value = valueAfter(start, end);
    return value > 0 && end - start <= LONGEST_KEY && isSecretKey(start, end, value)
        ? value(value)
        : end;
  }

  /** Whether it is a short word before another, and so introduces nothing. Most words are. */
  private boolean isProse(int start, int end) {
    char first = text.charAt(start);
    return end - start < 10
        && charAt(end) == ' '
        && isAlphanumeric(charAt(end + 1))
        && first != '-'
        && first != 'B'
        && first != 'b';
  }

  private boolean isSecretKey(int start, int end, int value) {
    boolean workingDirectory = text.startsWith("PWD", end - 3) && charAt(value) == '/';
    return !workingDirectory && keys.isSecret(text.substring(start, end));
  }

  /** Where the value starts in {@code k=v}, {@code k: v}, {@code "k":"v"} or {@code --k v}. */
  private int valueAfter(int start, int end) {
    int at = charAt(end) == '\\' ? end + 1 : end;
    at = skipSpaces(isQuote(charAt(at)) ? at + 1 : end);
    if (charAt(at) == ':' || charAt(at) == '=') {
      return ":=>".indexOf(charAt(at + 1)) >= 0 ? -1 : skipSpaces(at + 1);
    }
    return at > end && text.startsWith("--", start) && charAt(at) != '-' ? at : -1;
  }

  private int value(int at) {
    boolean escaped = charAt(at) == '\\' && isQuote(charAt(at + 1));
    if (escaped || isQuote(charAt(at))) {
      int start = at + (escaped ? 2 : 1);
      int end = quotedEnd(start, escaped);
      return end == start || isReference(start, end) ? start : report(start, end);
    }
    int start = at;
    for (String scheme : SCHEMES) {
      if (text.regionMatches(true, at, scheme, 0, scheme.length())) {
        start = at + scheme.length();
      }
    }
    if ("{[".indexOf(charAt(start)) >= 0 || isReference(start, start)) {
      return start;
    }
    int end = bareEnd(start);
    boolean noSecret =
        end == start
            || isWord(start, end, "null")
            || isWord(start, end, "true")
            || isWord(start, end, "false")
            || isReference(start, end);
    return noSecret ? end : report(start, end);
  }

  /** The closing quote; if the line has none, the end of the first word. */
  private int quotedEnd(int start, boolean escaped) {
    char quote = text.charAt(start - 1);
    for (int at = start; at < text.length() && text.charAt(at) != '\n'; at++) {
      if (text.charAt(at) == '\\') {
        if (escaped && charAt(at + 1) == quote) {
          return at;
        }
        at++;
      } else if (text.charAt(at) == quote) {
        return at;
      } else if (at - start > 4_096) {
        return at;
      }
    }
    return bareEnd(start);
  }

  private int bareEnd(int start) {
    int end = start;
    while (charAt(end) > ' ' && "\"'`;&|,<>()}\\".indexOf(charAt(end)) < 0) {
      end++;
    }
    return end;
  }

  /** A variable or a substitution names a secret and is none. */
  private boolean isReference(int start, int end) {
    if (charAt(start) == '$'
        && (Character.isUpperCase(charAt(start + 1)) || charAt(start + 1) == '{')) {
      return true;
    }
    for (int at = start; at < end; at++) {
      if (text.charAt(at) == '`' || text.startsWith("$(", at)) {
        return true;
      }
    }
    return text.startsWith(MARK, start);
  }

  private int urlPassword(int authority) {
    int colon = -1;
    int lastAt = -1;
    for (int at = authority; charAt(at) > ' ' && "/\"'`<>\\".indexOf(charAt(at)) < 0; at++) {
      if (text.charAt(at) == ':' && colon < 0) {
        colon = at;
      } else if (text.charAt(at) == '@') {
        lastAt = at;
      }
    }
    boolean hasPassword = colon >= 0 && lastAt > colon + 1 && !isReference(colon + 1, lastAt);
    if (!hasPassword) {
      return authority;
    }
    return report(TokenShapes.startsToken(text, authority, colon) ? authority : colon + 1, lastAt);
  }

  /** curl's {@code -u name:password}, but not docker's {@code -u 1000:1000}. */
  private int userAndPassword(int flagEnd) {
    int at = skipSpaces(flagEnd);
    int name = isQuote(charAt(at)) ? at + 1 : at;
    int colon = name;
    while (isTokenCharacter(charAt(colon)) || charAt(colon) == '@') {
      colon++;
    }
    if (at == flagEnd || charAt(colon) != ':' || !Character.isLetter(charAt(name))) {
      return flagEnd;
    }
    int end = bareEnd(colon + 1);
    if (end == colon + 1 || charAt(colon + 1) == '/' || isReference(colon + 1, end)) {
      return flagEnd;
    }
    return report(TokenShapes.startsToken(text, name, colon) ? name : colon + 1, end);
  }

  private int privateKey(int afterBegin) {
    int at = afterBegin;
    while (charAt(at) == ' ' || isAlphanumeric(charAt(at))) {
      at++;
    }
    if (!text.startsWith("-----", at) || !text.substring(afterBegin, at).contains("PRIVATE KEY")) {
      return afterBegin;
    }
    int body = at + 5;
    int end = body;
    while (isKeyBody(end) && !text.startsWith("-----END", end)) {
      end++;
    }
    return report(body, end);
  }

  /** Base64, line ends, indentation and header lines; a space between words ends the key. */
  private boolean isKeyBody(int at) {
    char c = charAt(at);
    if (c != ' ') {
      return isAlphanumeric(c) || "+/=\r\n\t\\:,-_".indexOf(c) >= 0;
    }
    if (!isAlphanumeric(charAt(at - 1)) || text.startsWith("\\n", at - 2)) {
      return true;
    }
    int run = at - 1;
    while (at - run < 20 && charAt(run) > ' ') {
      run--;
    }
    return at - run >= 20 || text.startsWith(" -----END", at);
  }

  private int report(int start, int end) {
    if (end > start) {
      found.add(new Found(Kind.SECRET, start, end));
    }
    return end;
  }

  private boolean isWord(int start, int end, String word) {
    return end - start == word.length() && text.regionMatches(true, start, word, 0, end - start);
  }

  private int skipSpaces(int from) {
    int at = from;
    while (charAt(at) == ' ' || charAt(at) == '\t') {
      at++;
    }
    return at;
  }

  private static boolean isQuote(char c) {
    return c == '"' || c == '\'';
  }

  private char charAt(int at) {
    return at >= 0 && at < text.length() ? text.charAt(at) : '\0';
  }
}
