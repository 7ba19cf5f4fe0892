package deliberate.internal.condition;

/** The tokens of a plain expression. Escapes, comments and rarer forms of number are not plain. */
final class PlainTokens {
  private static final int MAX_DIGITS = 18;

  private final String text;
  private int at;

  PlainTokens(String text) {
    this.text = text;
  }

  /** The next character that is no space, or -1 at the end. */
  int peek() {
    while (" \t\r\n".indexOf(current()) >= 0) {
      at++;
    }
    return current();
  }

  /** Takes this symbol or word if it is next. */
  boolean take(String token) {
    peek();
    int end = at + token.length();
    if (!text.startsWith(token, at)
        || (isNamePart(token.charAt(0)) && end < text.length() && isNamePart(text.charAt(end)))) {
      return false;
    }
    at = end;
    return true;
  }

  void expect(String token) throws NotPlainException {
    NotPlainException.unless(take(token));
  }

  String name() throws NotPlainException {
    NotPlainException.unless(isNamePart(peek()) && !isDigit(current()));
    int start = at;
    while (isNamePart(current())) {
      at++;
    }
    return text.substring(start, at);
  }

  String string() throws NotPlainException {
    int quote = peek();
    NotPlainException.unless(quote == '"' || quote == '\'');
    int start = ++at;
    for (int c = current(); c != quote; c = current()) {
      NotPlainException.unless(c >= ' ' && c != '\\' && !Character.isSurrogate((char) c));
      at++;
    }
    return text.substring(start, at++);
  }

  /** A {@code Long} or a {@code Double}. */
  Object number() throws NotPlainException {
    peek();
    int start = at;
    at += current() == '-' ? 1 : 0;
    digits();
    boolean whole = current() != '.';
    if (!whole) {
      at++;
      digits();
    }
    NotPlainException.unless(!isNamePart(current()) && current() != '.');
    String number = text.substring(start, at);
    return whole ? (Object) Long.valueOf(number) : (Object) Double.valueOf(number);
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private void digits() throws NotPlainException {
    int start = at;
    while (isDigit(current())) {
      at++;
    }
    NotPlainException.unless(at > start && at - start <= MAX_DIGITS);
  }

  private int current() {
    return at < text.length() ? text.charAt(at) : -1;
  }

  private static boolean isNamePart(int c) {
    return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }
}
