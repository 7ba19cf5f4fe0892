package deliberate.internal.capture;

import deliberate.internal.config.CaptureConfig.Style;
import deliberate.internal.json.Json;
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

  public static String retry(Style style, String tool) {
    return tool
        + " was not run: it needs a deliberation first. "
        + switch (style) {
          case INLINE ->
              "Call it again with the same arguments and \"_deliberation\": {\"reasoning\": why,"
                  + " \"alternatives\": [{\"action\", \"rejected_reason\"}]}.";
          case TOOL ->
              "Call record_decision with your reasoning, the alternatives, and chosen.tool set to \""
                  + tool
                  + "\"; then call it again.";
        };
  }

  /** The schema of {@code _deliberation}. */
  public static Map<String, @Nullable Object> propertySchema() {
    Map<String, @Nullable Object> schema = object(reasons(new LinkedHashMap<>()), "reasoning");
    schema.put("description", "Why you are making this call, and what you ruled out");
    return schema;
  }

  /** The input schema of {@code record_decision}. */
  public static Map<String, @Nullable Object> toolSchema() {
    Map<String, @Nullable Object> chosen = new LinkedHashMap<>();
    chosen.put("action", leaf("string", "What you will do"));
    chosen.put("tool", leaf("string", "The exact name of the tool that you will call"));
    Map<String, @Nullable Object> properties = new LinkedHashMap<>();
    properties.put("chosen", object(chosen, "action", "tool"));
    return object(reasons(properties), "chosen", "reasoning");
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

  private static Map<String, @Nullable Object> reasons(Map<String, @Nullable Object> properties) {
    Map<String, @Nullable Object> alternative = new LinkedHashMap<>();
    alternative.put("action", leaf("string", null));
    alternative.put("rejected_reason", leaf("string", null));
    alternative.put("confidence", leaf("number", null));
    Map<String, @Nullable Object> alternatives = leaf("array", "Other options that you weighed");
    alternatives.put("items", object(alternative, "action", "rejected_reason"));
    properties.put("reasoning", leaf("string", null));
    properties.put("alternatives", alternatives);
    properties.put("confidence", leaf("number", "0 to 1"));
    return properties;
  }

  private static Map<String, @Nullable Object> object(
      Map<String, @Nullable Object> properties, String... required) {
    Map<String, @Nullable Object> schema = leaf("object", null);
    schema.put("properties", properties);
    schema.put("required", List.of(required));
    // Providers' strict modes ask for this on every object.
    schema.put("additionalProperties", false);
    return schema;
  }

  private static Map<String, @Nullable Object> leaf(String type, @Nullable String description) {
    Map<String, @Nullable Object> schema = new LinkedHashMap<>();
    schema.put("type", type);
    if (description != null) {
      schema.put("description", description);
    }
    return schema;
  }
}
