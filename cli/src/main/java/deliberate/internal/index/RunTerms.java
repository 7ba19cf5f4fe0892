package deliberate.internal.index;

import java.util.BitSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The numbers under which a run is found: one for each named value, and one for each three
 * characters of its text, so that any part of a word can be looked for. They are short hashes.
 * Different values can share one, which only makes a reader look at a run that does not match.
 */
public final class RunTerms {
  private static final int TEXT_BITS = 16;
  private static final int VALUE_BITS = 22;

  public enum Field {
    TOOL,
    STATUS,
    RULE,
    USER,
    CONVERSATION,
    LABEL,
    /** The id that the lines about one held call or one decision share. */
    STORY
  }

  private final BitSet text = new BitSet();
  private final Set<Integer> values = new TreeSet<>();

  /** Letter case does not matter. An empty or missing value adds nothing. */
  public RunTerms add(Field field, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      values.add((1 << TEXT_BITS) + (int) (hash(field.name() + fold(value)) >>> (64 - VALUE_BITS)));
    }
    return this;
  }

  void addText(String lowerCase) {
    int letters = 0;
    long three = 0;
    for (int i = 0; i < lowerCase.length(); i++) {
      char next = lowerCase.charAt(i);
      three = (three << 16 | next) & 0xffff_ffff_ffffL;
      letters = next <= ' ' ? 0 : letters + 1;
      if (letters >= 3) {
        text.set((int) (mix(three) >>> (64 - TEXT_BITS)));
      }
    }
  }

  public boolean isEmpty() {
    return text.isEmpty() && values.isEmpty();
  }

  /** The numbers, in digits. */
  String join(String separator) {
    StringBuilder joined = new StringBuilder();
    IntConsumer append = term -> joined.append(joined.isEmpty() ? "" : separator).append(term);
    text.stream().forEach(append);
    values.forEach(append::accept);
    return joined.toString();
  }

  /** The same text for any two names that filters take to be equal. */
  static String fold(String name) {
    StringBuilder folded = new StringBuilder();
    CallGroup.name(name)
        .codePoints()
        .forEach(c -> folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(c))));
    return folded.toString();
  }

  /** It is stored, so it must never change. */
  static long hash(String value) {
    long hash = 0;
    for (int i = 0; i < value.length(); i++) {
      hash = mix(hash + value.charAt(i) + 1);
    }
    return hash;
  }

  static long mix(long bits) {
    long spread = bits * 0x9e3779b97f4a7c15L;
    return spread ^ (spread >>> 29);
  }
}
