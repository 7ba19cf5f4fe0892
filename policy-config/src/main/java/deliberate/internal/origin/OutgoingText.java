package deliberate.internal.origin;

import deliberate.internal.detect.Decodings;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The letters and digits that one call sends, as written and decoded. The call is indexed, and not
 * the results, so that a result costs nothing until something is sent.
 */
final class OutgoingText {
  /** Fewer letters than this occur by chance. */
  static final int SHORTEST = 6;

  /** This many letters in a row, about eight words, are a copied passage. */
  static final int PASSAGE = 40;

  private static final int LONG_RUN = 32;
  private static final long BASE = 0x9E3779B97F4A7C15L;

  /**
   * Where something was found.
   *
   * @param encoding what hid it, or ""
   */
  record Place(ArgumentValue argument, String encoding) {}

  private final TreeMap<Integer, Place> places = new TreeMap<>();
  private final SearchBudget budget;
  private final String letters;

  /** A bit for the hash of each short and long run. A clear bit saves reading the letters. */
  private final BitSet runs = new BitSet();

  private final int hashShift;

  OutgoingText(List<ArgumentValue> arguments, SearchBudget budget) {
    this.budget = budget;
    // What is written comes first and in one piece, so that a value split over two arguments shows.
    StringBuilder all = new StringBuilder();
    arguments.forEach(argument -> append(all, argument.text(), new Place(argument, "")));
    for (ArgumentValue argument : arguments) {
      for (Map.Entry<String, String> reading : Decodings.of(argument.text()).entrySet()) {
        if (!reading.getValue().isEmpty()) {
          append(all.append(' '), reading.getKey(), new Place(argument, reading.getValue()));
        }
      }
    }
    letters = all.toString();
    hashShift = Math.max(64 - 27, Long.numberOfLeadingZeros(32L * letters.length() + 64));
    for (int length : new int[] {SHORTEST, LONG_RUN}) {
      forEachRun(
          letters,
          length,
          (start, bit) -> {
            runs.set(bit);
            return true;
          });
    }
  }

  static String lettersOf(String text) {
    return ComparedText.lettersOf(ComparedText.normalize(text), 'a');
  }

  /** Where all of these letters are sent; null if they are not, or are too few to tell. */
  @Nullable Place find(String wanted) {
    if (wanted.length() < SHORTEST || !forEachRun(wanted, SHORTEST, (at, bit) -> runs.get(bit))) {
      return null;
    }
    budget.spend(letters.length());
    int at = letters.indexOf(wanted);
    return at < 0 ? null : Objects.requireNonNull(places.floorEntry(at)).getValue();
  }

  /** Offers each passage of these letters that may be sent, until {@code goOn} says no. */
  void forEachLikelyPassage(String source, Predicate<String> goOn) {
    int[] firstOfRow = {0};
    forEachRun(
        source,
        LONG_RUN,
        (start, bit) -> {
          if (!runs.get(bit)) {
            firstOfRow[0] = start + 1;
          }
          int from = start + LONG_RUN - PASSAGE;
          return from < firstOfRow[0] || goOn.test(source.substring(from, from + PASSAGE));
        });
  }

  private void append(StringBuilder all, String text, Place place) {
    places.put(all.length(), place);
    all.append(lettersOf(text));
  }

  private interface RunVisitor {
    boolean goOn(int start, int bit);
  }

  /** Rolls a hash over the text. Returns whether the visitor let it reach the end. */
  private boolean forEachRun(String text, int length, RunVisitor visitor) {
    long hash = 0;
    long weightOfFirst = 1;
    for (int at = 0; at < text.length(); at++) {
      hash = hash * BASE + text.charAt(at);
      if (at < length) {
        weightOfFirst *= BASE;
      } else {
        hash -= weightOfFirst * text.charAt(at - length);
      }
      if (at >= length - 1 && !visitor.goOn(at - length + 1, (int) ((hash * BASE) >>> hashShift))) {
        return false;
      }
    }
    return true;
  }
}
