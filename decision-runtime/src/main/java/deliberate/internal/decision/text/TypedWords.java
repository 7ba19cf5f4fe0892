package deliberate.internal.decision.text;

import deliberate.decision.DecisionException;
import deliberate.internal.decision.Keywords;
import java.util.Arrays;
import java.util.List;

/** Reads what a person typed in a flag or a form. A wrong word fails as a bad request does. */
public final class TypedWords {
  private TypedWords() {}

  /** Words with commas between. */
  public static List<String> split(String typed) {
    return Arrays.stream(typed.split(",", -1))
        .map(String::strip)
        .filter(w -> !w.isEmpty())
        .toList();
  }

  public static String among(List<String> words, String typed) {
    return Keywords.among(words, typed, TypedWords::invalid);
  }

  public static <E extends Enum<E>> E constant(Class<E> type, String typed) {
    return Keywords.constant(type, typed, TypedWords::invalid);
  }

  private static DecisionException invalid(String message) {
    return new DecisionException(DecisionException.Code.VALIDATION, message);
  }
}
