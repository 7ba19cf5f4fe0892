package deliberate.internal.capture;

import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.json.Json;
import deliberate.internal.policy.Arguments;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A call's arguments as they came.
 *
 * @param recorded what the record shows: a JSON object, or the raw text if it is not one
 * @param stripped whether {@code _deliberation} was taken out or a masked value put back, so that
 *     the tool must be handed {@link #json()} and not the original
 */
public record SentArguments(
    Object recorded, Arguments arguments, @Nullable Deliberation deliberation, boolean stripped) {

  /** Arguments that are JSON values and carry no deliberation. */
  public static SentArguments of(Map<String, @Nullable Object> values) {
    return new SentArguments(values, new Arguments.Values(values), null, false);
  }

  public static SentArguments unreadable(String raw, String cause) {
    return new SentArguments(raw, new Arguments.Unreadable(cause), null, false);
  }

  /** Arguments of which the record gets only {@code excerpt}. */
  public static SentArguments dropped(String excerpt, String cause) {
    return new SentArguments(excerpt, new Arguments.Unreadable(cause, false), null, false);
  }

  /** The text for the tool. */
  public String json() {
    return recorded instanceof String raw ? raw : Json.write(recorded);
  }

  /**
   * The same as a framework's own map, in which only strings are changed, so numbers keep their
   * types.
   */
  @SuppressWarnings("unchecked")
  public Map<String, Object> over(Map<?, ?> given) {
    return (Map<String, Object>) Objects.requireNonNull(over(given, recorded));
  }

  private static @Nullable Object over(@Nullable Object given, @Nullable Object wanted) {
    if (given instanceof Map<?, ?> old && wanted instanceof Map<?, ?> object) {
      Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
      object.forEach((key, value) -> copy.put(key, over(old.get(key), value)));
      return copy;
    }
    if (given instanceof List<?> old && wanted instanceof List<?> items) {
      List<@Nullable Object> copy = new ArrayList<>();
      items.forEach(item -> copy.add(over(old.get(copy.size()), item)));
      return copy;
    }
    return given instanceof String ? wanted : given;
  }
}
