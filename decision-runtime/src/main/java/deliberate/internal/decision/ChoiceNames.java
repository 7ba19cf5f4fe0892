package deliberate.internal.decision;

import deliberate.decision.DecisionException;
import deliberate.internal.definition.DefinitionReader;
import deliberate.internal.yaml.KeySpelling;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Choices as words. What people and enums spell differently is matched here, never a model's. */
public final class ChoiceNames {
  private ChoiceNames() {}

  public static DecisionException invalid(String message) {
    return new DecisionException(DecisionException.Code.VALIDATION, message);
  }

  public static List<String> checked(List<String> choices) {
    String fault = DefinitionReader.faultIn(choices);
    if (fault != null) {
      throw invalid(fault);
    }
    return List.copyOf(choices);
  }

  /** Words with commas between, as people type them. */
  public static List<String> split(String typed) {
    return Arrays.stream(typed.split(",", -1))
        .map(String::strip)
        .filter(w -> !w.isEmpty())
        .toList();
  }

  public static String word(Object choice) {
    return choice instanceof Enum<?> constant
        ? constant.name().toLowerCase(Locale.ROOT)
        : choice.toString();
  }

  /** One of our own constants, as JSON, YAML and the CLI spell it. */
  public static String keyword(Enum<?> constant) {
    return word(constant).replace('_', '-');
  }

  /** The choice as it is spelled in the list. */
  public static String among(List<String> choices, String word) {
    String folded = KeySpelling.fold(word);
    for (String choice : choices) {
      if (KeySpelling.fold(choice).equals(folded)) {
        return choice;
      }
    }
    throw invalid("\"" + word + "\" is not one of " + String.join(", ", choices));
  }

  public static <E extends Enum<E>> E constant(Class<E> type, String word) {
    List<String> words = Arrays.stream(type.getEnumConstants()).map(ChoiceNames::keyword).toList();
    return type.getEnumConstants()[words.indexOf(among(words, word))];
  }
}
