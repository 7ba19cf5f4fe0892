package deliberate.internal.origin;

import java.util.regex.Pattern;

/** All that one source has said. A look-up costs the value's length, however much that is. */
final class TextIndex {
  /** Text is indexed by each run of this many letters. */
  private static final int RUN = 8;

  private static final Pattern SEPARATORS = Pattern.compile("[:/=?&#]");

  private enum Kind {
    RUN,
    SHORT_WORD,
    ADDRESS,
    FIELD
  }

  private final Fingerprints seen = new Fingerprints();
  private String previousWord = "";

  /** Stops early, with a size past {@code most}, if the text does not fit. */
  void addText(String text, int most) {
    String letters = ComparedText.of(text).letters();
    for (int i = 0; i + RUN <= letters.length() && size() <= most; i++) {
      seen.add(Fingerprints.of(Kind.RUN.name().hashCode(), letters, i, i + RUN));
    }
    addIfShort(letters);
    previousWord = "";
    ComparedText.forEachToken(
        text,
        token -> {
          if (size() <= most) {
            addToken(token);
          }
        });
  }

  private void addToken(ComparedText token) {
    addIfShort(token.letters());
    addIfShort(previousWord + token.letters());
    previousWord = token.letters().length() < RUN ? token.letters() : "";
    if (token.isAddress()) {
      seen.add(hash(Kind.ADDRESS, token.exact()));
      seen.add(hash(Kind.ADDRESS, token.host().exact()));
    }
    if (token.exact().length() > token.letters().length()) {
      // "to:a@b.io" and "b.io/path" hold shorter addresses.
      for (String part : SEPARATORS.split(token.exact(), -1)) {
        addIfShort(ComparedText.of(part).letters());
      }
    }
  }

  void addField(String text) {
    seen.add(hash(Kind.FIELD, ComparedText.of(text).exact()));
  }

  /** Whether the value's letters are in the text, however spaced or punctuated. */
  boolean mentions(ComparedText value) {
    String letters = value.letters();
    if (letters.length() < RUN) {
      return !letters.isEmpty() && seen.contains(hash(Kind.SHORT_WORD, letters));
    }
    for (int i = 0; i + RUN <= letters.length(); i++) {
      if (!seen.contains(Fingerprints.of(Kind.RUN.name().hashCode(), letters, i, i + RUN))) {
        return false;
      }
    }
    return true;
  }

  /** Like {@link #mentions}, but an address must be there whole and exactly. */
  boolean states(ComparedText value) {
    return value.isAddress()
        ? seen.contains(hash(Kind.ADDRESS, value.exact())) || hasField(value)
        : mentions(value);
  }

  boolean hasField(ComparedText value) {
    return seen.contains(hash(Kind.FIELD, value.exact()));
  }

  int size() {
    return seen.size();
  }

  private void addIfShort(String letters) {
    if (letters.length() < RUN) {
      seen.add(hash(Kind.SHORT_WORD, letters));
    }
  }

  private static long hash(Kind kind, String text) {
    return Fingerprints.of(kind.name().hashCode(), text);
  }
}
