package deliberate.internal.agent.openai.hook;

import deliberate.internal.capture.Capture;
import deliberate.internal.capture.DeliberationPrompts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks for deliberations inline, since a loop of the host's could not run a tool of ours. */
final class FunctionSchemas {
  private FunctionSchemas() {}

  /** Changes the functions in place, and says whether it changed any. */
  static boolean ask(Capture capture, List<Map<String, @Nullable Object>> functions) {
    boolean changed = false;
    for (var function : functions) {
      if (function.get("name") instanceof String name && capture.covers(name)) {
        var schema = DeliberationPrompts.withProperty(LenientJson.object(function, "parameters"));
        if (Boolean.TRUE.equals(function.get("strict"))) {
          schema.putIfAbsent("additionalProperties", false);
          makeStrict(
              LenientJson.object(LenientJson.object(schema, "properties"), Capture.PROPERTY));
        }
        function.put("parameters", schema);
        changed = true;
      }
    }
    return changed;
  }

  /** A strict function's objects must be closed and require everything; optional means nullable. */
  private static void makeStrict(Map<String, @Nullable Object> schema) {
    if (schema.containsKey("items")) {
      makeStrict(LenientJson.object(schema, "items"));
    } else if (schema.get("required") instanceof List<?> required) {
      var properties = LenientJson.object(schema, "properties");
      for (String name : properties.keySet()) {
        var property = LenientJson.object(properties, name);
        makeStrict(property);
        if (!required.contains(name) && property.get("type") instanceof String type) {
          property.put("type", List.of(type, "null"));
        }
      }
      schema.put("required", new ArrayList<>(properties.keySet()));
      schema.put("additionalProperties", false);
    }
  }
}
