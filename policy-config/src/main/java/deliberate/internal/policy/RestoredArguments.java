package deliberate.internal.policy;

import deliberate.internal.mask.Mask;
import deliberate.internal.mask.MaskedValue;
import deliberate.internal.mask.Placeholders;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One call's arguments, with values in place of the placeholders that {@code restore_for} covers.
 */
public final class RestoredArguments {
  private final ResultRules rules;
  private final String tool;
  private final Function<String, @Nullable MaskedValue> lookUp;
  private final Map<String, MaskedValue> known = new HashMap<>();
  private final Map<String, MaskedValue> restored = new LinkedHashMap<>();
  private final Map<String, @Nullable Object> arguments;
  private @Nullable String problem;

  /** {@code lookUp} gives the value of a placeholder that this caller was given. */
  public RestoredArguments(
      ResultRules rules,
      String tool,
      Map<String, @Nullable Object> sent,
      Function<String, @Nullable MaskedValue> lookUp) {
    this.rules = rules;
    this.tool = tool;
    this.lookUp = lookUp;
    arguments = object("", sent);
  }

  public Map<String, @Nullable Object> arguments() {
    return arguments;
  }

  /** The values that were put back, by their placeholders. */
  public Map<String, MaskedValue> values() {
    return restored;
  }

  /** Why the call must not run, in words for the model; null if it may. */
  public @Nullable String problem() {
    return problem;
  }

  private Map<String, @Nullable Object> object(String prefix, Map<?, ?> object) {
    Map<String, @Nullable Object> copy = new LinkedHashMap<>();
    object.forEach((key, value) -> copy.put(String.valueOf(key), value(prefix + key, value)));
    return copy;
  }

  private @Nullable Object value(String path, @Nullable Object value) {
    if (value instanceof Map<?, ?> object) {
      return object(path + ".", object);
    }
    if (value instanceof List<?> items) {
      List<@Nullable Object> copy = new ArrayList<>();
      items.forEach(item -> copy.add(value(path, item)));
      return copy;
    }
    return value instanceof String text && problem == null ? text(path, text) : value;
  }

  private String text(String path, String text) {
    for (String placeholder : Placeholders.in(text)) {
      if (known.computeIfAbsent(placeholder, lookUp) == null) {
        problem =
            "%s in \"%s\" stands for no value in this conversation. Call the tool that gave the value again, and copy its placeholder exactly, with the brackets"
                .formatted(placeholder, path);
        return text;
      }
    }
    MaskedValue value = known.get(text);
    List<Mask> masks = value == null ? List.of() : rules.restoredAt(tool, path);
    if (value == null || masks.stream().noneMatch(mask -> mask.covers(value))) {
      return text;
    }
    restored.put(text, value);
    return value.text();
  }
}
