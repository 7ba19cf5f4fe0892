package deliberate.internal.pack;

import deliberate.internal.config.ToolTraits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call under inspection. The packs that judge it share one reading; not thread-safe. */
public final class Inspection {
  private final String tool;
  private final ToolTraits traits;
  private final Map<String, @Nullable Object> arguments;
  private final Map<List<String>, CallReading> byWrappers = new HashMap<>(2);

  public Inspection(String tool, ToolTraits traits, Map<String, @Nullable Object> arguments) {
    this.tool = tool;
    this.traits = traits;
    this.arguments = arguments;
  }

  CallReading reading(List<String> wrappers) {
    CallReading reading = byWrappers.get(wrappers);
    if (reading == null) {
      reading = new CallReading(tool, traits, arguments, wrappers);
      byWrappers.put(wrappers, reading);
    }
    return reading;
  }
}
