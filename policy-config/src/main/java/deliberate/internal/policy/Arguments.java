package deliberate.internal.policy;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A call's arguments as the tool will receive them. */
public sealed interface Arguments {
  /** JSON values, as {@link deliberate.internal.json.Json} lists them. */
  record Values(Map<String, @Nullable Object> values) implements Arguments {}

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
