package deliberate.internal.decision;

import deliberate.internal.yaml.KeySpelling;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Constants and choices as words. What people and enums spell differently is matched here. */
public final class Keywords {
  private Keywords() {}

  public static String word(Object choice) {
    return choice instanceof Enum<?> constant
        ? constant.name().toLowerCase(Locale.ROOT)
        : choice.toString();
  }

  /** One of our own constants, as JSON, YAML and the CLI spell it. */
  public static String keyword(Enum<?> constant) {
    return word(constant).replace('_', '-');
  }

  /**
   * The word as it is spelled in the list; else it throws what {@code error} makes of a message.
   */
  public static String among(
      List<String> words, String word, Function<String, RuntimeException> error) {
    String found = KeySpelling.find(word, words);
    if (found == null) {
      throw error.apply("\"" + word + "\" is not one of " + String.join(", ", words));
    }
    return found;
  }

  public static <E extends Enum<E>> E constant(
      Class<E> type, String word, Function<String, RuntimeException> error) {
    List<String> words = Arrays.stream(type.getEnumConstants()).map(Keywords::keyword).toList();
    return type.getEnumConstants()[words.indexOf(among(words, word, error))];
  }
}
