package deliberate.api;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A call that has not run yet.
 *
 * @param arguments a map, or the JSON text that a model sent
 * @param id the model's id for the call, if it gave one
 */
public record ToolCall(String tool, Object arguments, @Nullable String id) {
  public ToolCall {
    if (tool.isBlank()) {
      throw new IllegalArgumentException("a tool's name must not be blank");
    }
    if (!(arguments instanceof Map || arguments instanceof String)) {
      throw new IllegalArgumentException("arguments must be a Map or JSON text");
    }
  }

  /** Values may be records, beans, collections, enums and the JDK's value types. */
  public static ToolCall of(String tool, Map<String, ?> arguments) {
    return new ToolCall(tool, arguments, null);
  }

  /**
   * Takes a model's text as it came. Null or blank means no arguments. If it is not one JSON
   * object, a rule that reads arguments denies the call. An inline {@code _deliberation} is
   * recorded and hidden from the rules.
   */
  public static ToolCall of(String tool, @Nullable String json) {
    return new ToolCall(tool, Objects.requireNonNullElse(json, ""), null);
  }

  public ToolCall withId(@Nullable String id) {
    return new ToolCall(tool, arguments, id);
  }
}
