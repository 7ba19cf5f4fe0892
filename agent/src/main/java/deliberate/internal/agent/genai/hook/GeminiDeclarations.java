package deliberate.internal.agent.genai.hook;

import com.google.genai.types.FunctionDeclaration;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.Schema;
import com.google.genai.types.Tool;
import deliberate.internal.agent.loop.LenientJson;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.DeliberationPrompts;
import deliberate.internal.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks for deliberations in the declarations of functions. */
public final class GeminiDeclarations {
  private static final String JSON_SCHEMA = "parametersJsonSchema";
  private static final String OWN_SCHEMA = "parameters";

  private GeminiDeclarations() {}

  public static List<Tool> tools(@Nullable GenerateContentConfig config) {
    return config == null ? List.of() : config.tools().orElse(List.of());
  }

  /** The names of the functions on offer. */
  public static List<String> names(List<Tool> tools) {
    return tools.stream()
        .flatMap(tool -> tool.functionDeclarations().orElse(List.of()).stream())
        .flatMap(declared -> declared.name().stream())
        .toList();
  }

  /** Copies of the tools, in which these functions take {@code _deliberation}. */
  public static List<Tool> ask(List<Tool> tools, Predicate<String> functions) {
    List<Tool> copies = new ArrayList<>();
    for (Tool tool : tools) {
      Tool.Builder copy = tool.toBuilder();
      tool.functionDeclarations()
          .map(all -> all.stream().map(declared -> ask(declared, functions)).toList())
          .ifPresent(copy::functionDeclarations);
      copies.add(copy.build());
    }
    return copies;
  }

  /** That of {@code record_decision}. */
  public static FunctionDeclaration recordDecision() {
    var schema = DeliberationPrompts.toolSchema();
    toOwnSchema(schema);
    return FunctionDeclaration.builder()
        .name(Capture.TOOL)
        .description(DeliberationPrompts.TOOL_DESCRIPTION)
        .parameters(Schema.fromJson(Json.write(schema)))
        .build();
  }

  private static FunctionDeclaration ask(
      FunctionDeclaration declared, Predicate<String> functions) {
    if (declared.name().filter(functions).isEmpty()) {
      return declared;
    }
    var function = Objects.requireNonNull(Capture.object(declared.toJson()));
    String key = function.containsKey(JSON_SCHEMA) ? JSON_SCHEMA : OWN_SCHEMA;
    var schema = DeliberationPrompts.withProperty(LenientJson.object(function, key));
    if (key.equals(JSON_SCHEMA)) {
      return declared.toBuilder().parametersJsonSchema(schema).build();
    }
    toOwnSchema(LenientJson.object(LenientJson.object(schema, "properties"), Capture.PROPERTY));
    schema.put("type", "OBJECT");
    if (schema.get("propertyOrdering") instanceof List<?> order) {
      schema.put(
          "propertyOrdering",
          Stream.concat(Stream.of(Capture.PROPERTY), order.stream()).distinct().toList());
    }
    return declared.toBuilder().parameters(Schema.fromJson(Json.write(schema))).build();
  }

  /** Gemini's own schemas name types in capitals, and have no {@code additionalProperties}. */
  private static void toOwnSchema(Map<String, @Nullable Object> schema) {
    schema.remove("additionalProperties");
    if (schema.get("type") instanceof String type) {
      schema.put("type", type.toUpperCase(Locale.ROOT));
      toOwnSchema(LenientJson.object(schema, "items"));
      var properties = LenientJson.object(schema, "properties");
      properties.keySet().forEach(name -> toOwnSchema(LenientJson.object(properties, name)));
    }
  }
}
