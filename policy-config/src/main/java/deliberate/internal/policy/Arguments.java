package deliberate.internal.policy;

import deliberate.internal.tool.Parameters;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A call's arguments as the tool will receive them. */
public sealed interface Arguments {
  /** The same, for a tool that declares these parameters. Unknown ones change nothing. */
  default Arguments declaring(Parameters declared) {
    return this instanceof Values given && declared.areKnown()
        ? new Values(given.values(), declared)
        : this;
  }

  /** What their tool declares. */
  default Parameters declared() {
    return Parameters.UNKNOWN;
  }

  /** JSON values, as {@link deliberate.internal.json.Json} lists them. */
  record Values(Map<String, @Nullable Object> values, Parameters declared) implements Arguments {
    public Values(Map<String, @Nullable Object> values) {
      this(values, Parameters.UNKNOWN);
    }
  }

  /**
   * Nobody can say what the tool would receive, so a rule that needs to know denies.
   *
   * @param kept whether their text is at hand whole, so that an approval can be bound to it
   */
  record Unreadable(String cause, boolean kept) implements Arguments {
    public Unreadable(String cause) {
      this(cause, true);
    }
  }
}
