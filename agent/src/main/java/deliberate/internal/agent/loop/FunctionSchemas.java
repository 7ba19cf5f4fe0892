package deliberate.internal.agent.loop;

import deliberate.internal.capture.Capture;
import deliberate.internal.capture.DeliberationPrompts;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks for deliberations inline, since a loop of the host's could not run a tool of ours. */
public final class FunctionSchemas {
  private FunctionSchemas() {}

  /**
   * Changes the functions in place, and says whether it changed any.
   *
   * @param schemaKey the member of a function that holds its input schema
   */
  public static boolean ask(
      Capture capture, List<Map<String, @Nullable Object>> functions, String schemaKey) {
    boolean changed = false;
    for (var function : functions) {
      if (function.get("name") instanceof String name && capture.covers(name)) {
        var schema = DeliberationPrompts.withProperty(LenientJson.object(function, schemaKey));
        if (Boolean.TRUE.equals(function.get("strict"))) {
          schema.putIfAbsent("additionalProperties", false);
        }
        function.put(schemaKey, schema);
        changed = true;
      }
    }
    return changed;
  }
}
