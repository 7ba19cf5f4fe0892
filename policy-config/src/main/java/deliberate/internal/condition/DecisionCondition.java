package deliberate.internal.condition;

import deliberate.internal.yaml.YamlNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A condition in {@code decisions:}. */
public record DecisionCondition(Expression expression) {

  /** How a condition came out. */
  public enum Truth {
    TRUE,
    FALSE,
    /** It reads a field that the state does not have. */
    MISSING,
    ERROR
  }

  /** The cause is empty unless the condition could not be evaluated; it never quotes a value. */
  public record Outcome(Truth truth, String cause) {}

  /**
   * Null, with a problem noted, if the node holds no valid condition.
   *
   * @param judged whether a choice has been made by the time that it is evaluated
   */
  public static @Nullable DecisionCondition compile(YamlNode node, boolean judged) {
    Expression expression = Expression.compile(node, Expression.Result.DECISION_CONDITION);
    if (expression == null) {
      return null;
    }
    if (!judged && (expression.uses("decision") || expression.uses("confidence"))) {
      node.problem("no choice has been made yet; write CEL over state, evidence and risk");
    }
    return new DecisionCondition(expression);
  }

  public String written() {
    return expression.written();
  }

  /** The variables are JSON values, in which a null field counts as missing. */
  public Outcome test(Map<String, Object> variables) {
    try {
      Map<String, Object> used = new HashMap<>();
      for (Map.Entry<String, Object> variable : variables.entrySet()) {
        if (expression.uses(variable.getKey())) {
          used.put(variable.getKey(), CelValues.of(withoutNulls(variable.getValue())));
        }
      }
      return expression.evaluate(used::get) instanceof Boolean answer
          ? new Outcome(answer ? Truth.TRUE : Truth.FALSE, "")
          : new Outcome(Truth.ERROR, "`" + written() + "` gave neither true nor false");
    } catch (UndecidableException e) {
      return new Outcome(e.keyIsMissing ? Truth.MISSING : Truth.ERROR, "" + e.getMessage());
    }
  }

  private static Object withoutNulls(Object value) {
    if (!(value instanceof Map<?, ?> object)) {
      return value;
    }
    Map<Object, Object> kept = new LinkedHashMap<>(object);
    kept.values().removeIf(Objects::isNull);
    kept.replaceAll((key, item) -> withoutNulls(item));
    return kept;
  }
}
