package deliberate.internal.pack;

import deliberate.internal.tool.ToolTraits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call under inspection. The packs that judge it share one reading; not thread-safe. */
public final class InspectedCall {
  private final String tool;
  private final ToolTraits traits;
  private final Map<String, @Nullable Object> arguments;
  private final Map<List<String>, ClassifiedArguments> byWrappers = new HashMap<>(2);

  public InspectedCall(String tool, ToolTraits traits, Map<String, @Nullable Object> arguments) {
    this.tool = tool;
    this.traits = traits;
    this.arguments = arguments;
  }

  ClassifiedArguments reading(List<String> wrappers) {
    ClassifiedArguments reading = byWrappers.get(wrappers);
    if (reading == null) {
      reading =
          new ClassifiedArguments(new ToolPurpose(tool, traits, arguments), arguments, wrappers);
      byWrappers.put(wrappers, reading);
    }
    return reading;
  }
}
