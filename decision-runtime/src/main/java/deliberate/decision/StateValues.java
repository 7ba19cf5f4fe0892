package deliberate.decision;

import deliberate.internal.decision.DecisionDocuments;
import deliberate.internal.json.Json;
import deliberate.internal.value.JavaValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
      throw DecisionException.invalid(
          "the state is too large: its JSON is over "
              + DecisionDocuments.MAX_STATE_CHARS
              + " characters");
    }
    return frozen(values);
  }

  /** The value at a dotted path, whose steps are keys or indexes; null if there is none. */
  static @Nullable Object at(Map<String, @Nullable Object> state, String path) {
    Object value = state;
    for (String step : path.split("\\.", -1)) {
      if (value instanceof List<?> list && step.matches("\\d{1,9}")) {
        int index = Integer.parseInt(step);
        value = index < list.size() ? list.get(index) : null;
      } else {
        value = value instanceof Map<?, ?> map ? map.get(step) : null;
      }
    }
    return value;
  }

  static Map<String, @Nullable Object> frozen(Map<String, @Nullable Object> object) {
    Map<String, @Nullable Object> copy = new LinkedHashMap<>();
    object.forEach((key, value) -> copy.put(key, frozenValue(value)));
    return Collections.unmodifiableMap(copy);
  }

  private static @Nullable Object frozenValue(@Nullable Object value) {
    if (value instanceof List<?> list) {
      List<@Nullable Object> copy = new ArrayList<>();
      list.forEach(item -> copy.add(frozenValue(item)));
      return Collections.unmodifiableList(copy);
    }
    Map<String, @Nullable Object> object = Json.asObject(value);
    return object == null ? value : frozen(object);
  }
}
