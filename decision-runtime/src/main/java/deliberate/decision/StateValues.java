package deliberate.decision;

import deliberate.internal.decision.DecisionDocuments;
import deliberate.internal.json.Json;
import deliberate.internal.value.JavaValues;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A decision's state: JSON values that nothing can change between the judge and the gate. */
final class StateValues {
  private StateValues() {}

  static Map<String, @Nullable Object> of(Object state) {
    Map<String, @Nullable Object> values;
    try {
      values = Json.asObject(JavaValues.arguments(Map.of("state", state)).get("state"));
    } catch (JavaValues.TooLargeException e) {
      throw DecisionException.invalid("the state is too large: " + e.getMessage());
    }
    if (values == null) {
      throw DecisionException.invalid(
          "the state must be a map, record or bean with named fields, not "
              + state.getClass().getName());
    }
    if (Json.write(values).length() > DecisionDocuments.MAX_STATE_CHARS) {
      String most = DecisionDocuments.MAX_STATE_CHARS + " characters";
      throw DecisionException.invalid("the state is too large: its JSON is over " + most);
    }
    return frozen(values);
  }

  /** The value at a dotted path, whose steps are keys or indexes; null if there is none. */
  static @Nullable Object at(Map<String, @Nullable Object> state, String path) {
    return Json.at(state, (Object[]) path.split("\\.", -1));
  }

  static Map<String, @Nullable Object> frozen(Map<String, @Nullable Object> object) {
    return frozen(object, LinkedHashMap::new);
  }

  /** A deep, unmodifiable copy, whose keys are in the order that the new maps give them. */
  static Map<String, @Nullable Object> frozen(
      Map<String, @Nullable Object> object, Supplier<Map<String, @Nullable Object>> newMap) {
    Map<String, @Nullable Object> copy = newMap.get();
    object.forEach((key, value) -> copy.put(key, frozenValue(value, newMap)));
    return Collections.unmodifiableMap(copy);
  }

  private static @Nullable Object frozenValue(
      @Nullable Object value, Supplier<Map<String, @Nullable Object>> newMap) {
    if (value instanceof List<?> list) {
      return list.stream().map(item -> frozenValue(item, newMap)).toList();
    }
    Map<String, @Nullable Object> object = Json.asObject(value);
    return object == null ? value : frozen(object, newMap);
  }
}
