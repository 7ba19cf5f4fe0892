package deliberate.internal.story;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the hold of a review says of its bounded decision.
 *
 * @param runnable the choices that have a capability; null if the record does not say
 */
record ReviewedDecision(String id, String proposed, @Nullable Set<?> runnable) {
  static ReviewedDecision of(String id, ParsedRecord hold) {
    return new ReviewedDecision(id, hold.action(), runnable(hold));
  }

  /** Whether this yes leaves a choice that has no capability. */
  boolean leavesNothingToRun(StoryStep.Person by) {
    return runnable != null && !runnable.contains(by.choice() == null ? proposed : by.choice());
  }

  private static @Nullable Set<?> runnable(ParsedRecord hold) {
    try {
      var asked = Json.parseObject(hold.text(RecordField.ARGUMENTS, ""));
      Object capabilities = asked.getOrDefault("capabilities", Map.of());
      return asked.containsKey("proposed") && capabilities instanceof Map<?, ?> byChoice
          ? Set.copyOf(byChoice.keySet())
          : null;
    } catch (JsonException cutShort) {
      return null;
    }
  }
}
