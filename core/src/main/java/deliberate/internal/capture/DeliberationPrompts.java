package deliberate.internal.capture;

import deliberate.internal.config.CaptureConfig.Style;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every word and schema that asks a model to deliberate. Schemas are JSON values. */
public final class DeliberationPrompts {
  public static final String TOOL_DESCRIPTION =
      "Record why you are about to call another tool, and what you ruled out. Call this first,"
          + " once for each call that you make.";

  // Every object is closed and requires all its members, as OpenAI's strict mode demands. Nothing
  // is optional or nullable, since Anthropic allows a request's strict tools only 24 and 16 such.
  private static final String REASONS =
      """
      "reasoning": {"type": "string"},
      "alternatives": {"type": "array", "description": "Other options that you weighed",
        "items": {"type": "object",
          "properties": {"action": {"type": "string"}, "rejected_reason": {"type": "string"},
            "confidence": {"type": "number"}},
          "required": ["action", "rejected_reason", "confidence"], "additionalProperties": false}},
      "confidence": {"type": "number", "description": "0 to 1"}
      """;

  private DeliberationPrompts() {}

  public static String instructions(Style style) {
    return switch (style) {
      case INLINE ->
          "With every tool call, include the argument \"_deliberation\": an object with"
              + " \"reasoning\" (why this call), \"alternatives\" (each other option that you"
              + " weighed, as {\"action\", \"rejected_reason\"}) and \"confidence\" (0 to 1).";
      case TOOL ->
          "Before every tool call, call record_decision with \"chosen\" ({\"action\", \"tool\"}),"
              + " \"reasoning\" (why this call), \"alternatives\" (each other option that you"
              + " weighed, as {\"action\", \"rejected_reason\"}) and \"confidence\" (0 to 1).";
    };
  }

  /** A small model copies the start of the arguments, where it ignores a description of them. */
  public static String retry(Style style, String tool) {
    return tool
        + " was not run: it needs a deliberation first. "
        + switch (style) {
          case INLINE ->
              "Add the argument \"_deliberation\", which says why the task needs this call, and call"
                  + " it again. Begin its arguments like this: {\"_deliberation\": {\"reasoning\": \"";
          case TOOL ->
              "Call record_decision now, and "
                  + tool
                  + " after it. Begin the arguments of record_decision like this:"
                  + " {\"chosen\": {\"tool\": \""
                  + tool
                  + "\", \"action\": \"...\"}, \"reasoning\": \"...\"}, with your own words for the dots.";
        };
  }

  /** The schema of {@code _deliberation}. */
  public static Map<String, @Nullable Object> propertySchema() {
    return schema(
        """
        {"type": "object", "properties": {REASONS},
          "required": ["reasoning", "alternatives", "confidence"], "additionalProperties": false,
          "description": "Why you are making this call, and what you ruled out"}
        """);
  }

  /** The input schema of {@code record_decision}. */
  public static Map<String, @Nullable Object> toolSchema() {
    return schema(
        """
        {"type": "object",
          "properties": {
            "chosen": {"type": "object",
              "properties": {"action": {"type": "string", "description": "What you will do"},
                "tool": {"type": "string",
                  "description": "The exact name of the tool that you will call"}},
              "required": ["action", "tool"], "additionalProperties": false},
            REASONS},
          "required": ["chosen", "reasoning", "alternatives", "confidence"],
          "additionalProperties": false}
        """);
  }

  /** A copy of a tool's input schema with {@code _deliberation} as its first, required property. */
  public static Map<String, @Nullable Object> withProperty(
      @Nullable Map<String, @Nullable Object> inputSchema) {
    Map<String, @Nullable Object> schema =
        inputSchema == null ? new LinkedHashMap<>() : new LinkedHashMap<>(inputSchema);
    Map<String, @Nullable Object> properties = new LinkedHashMap<>();
    properties.put(Capture.PROPERTY, propertySchema());
    Map<String, @Nullable Object> own = Json.asObject(schema.get("properties"));
    if (own != null) {
      properties.putAll(own);
    }
    List<Object> required = new ArrayList<>(List.of(Capture.PROPERTY));
    if (schema.get("required") instanceof List<?> names) {
      for (Object name : names) {
        if (!Capture.PROPERTY.equals(name)) {
          required.add(name);
        }
      }
    }
    schema.putIfAbsent("type", "object");
    schema.put("properties", properties);
    schema.put("required", required);
    return schema;
  }

  /** A new copy each time, since callers change it. */
  private static Map<String, @Nullable Object> schema(String json) {
    try {
      return Json.parseObject(json.replace("REASONS", REASONS));
    } catch (JsonException e) {
      throw new AssertionError(e);
    }
  }
}
