package deliberate.internal.policy;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that happened in a conversation and that a later rule may ask about. */
public sealed interface Event {
  /** A finished or refused call; {@code status} is its {@code outcome_status}. */
  record Called(String tool, Map<String, @Nullable Object> args, String status) implements Event {}

  /** Text from the user or the system prompt. */
  record Told(String text) implements Event {}

  /** A tool's result, as the model was shown it. */
  record Returned(String tool, String text) implements Event {}
}
