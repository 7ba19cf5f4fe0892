package deliberate.decision;

import deliberate.internal.decision.Keywords;
import deliberate.internal.definition.DefinitionReader;
import java.util.List;

/** Checks and matches the choices that an application or a person names, never a model's. */
final class ChoiceNames {
  private ChoiceNames() {}

  static List<String> checked(List<String> choices) {
    String fault = DefinitionReader.faultIn(choices);
    if (fault != null) {
      throw DecisionException.invalid(fault);
    }
    return List.copyOf(choices);
  }

  /** The choice as it is spelled in the list. */
  static String among(List<String> choices, String word) {
    return Keywords.among(choices, word, DecisionException::invalid);
  }

  static <E extends Enum<E>> E constant(Class<E> type, String word) {
    return Keywords.constant(type, word, DecisionException::invalid);
  }
}
