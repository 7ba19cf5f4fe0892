package deliberate.internal.console.decisions;

import deliberate.decision.DecisionResult;
import deliberate.internal.detect.SecretScanner;
import deliberate.internal.erasure.ErasedValue;
import deliberate.internal.json.Json;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells which other decisions had one decision's evidence: the same keys, with the same values. */
final class SameEvidence {
  private final String id;
  private final Map<String, Object> values;

  SameEvidence(DecisionResult<String> result) {
    id = result.id();
    values = values(result);
  }

  /** False if there is no value, or one is hidden, since different values are hidden alike. */
  boolean isComparable() {
    String text = Json.write(values);
    return !values.isEmpty()
        && !text.contains(SecretScanner.MARK)
        && !text.contains(ErasedValue.MARK);
  }

  boolean isIn(DecisionResult<String> other) {
    return !other.id().equals(id) && values(other).equals(values);
  }

  private static Map<String, Object> values(DecisionResult<String> result) {
    Map<String, Object> values = new HashMap<>();
    for (DecisionResult.Evidence one : result.evidence()) {
      Object value = canonical(one.value());
      if (value != null) {
        values.put(one.key(), value);
      }
    }
    return values;
  }

  /** So that 40 and 40.0 are one value. */
  private static @Nullable Object canonical(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(SameEvidence::canonical).toList();
    }
    if (value instanceof Map<?, ?> map) {
      Map<Object, @Nullable Object> copy = new HashMap<>();
      map.forEach((key, item) -> copy.put(key, canonical(item)));
      return copy;
    }
    return value instanceof Number ? new BigDecimal(value.toString()).stripTrailingZeros() : value;
  }
}
