package deliberate.internal.condition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an expression reads. */
public interface Variables {
  /** What the {@code status} of a call in {@code history} can be. */
  List<String> STATUSES = List.of("success", "failure", "blocked", "unknown");

  /** A CEL variable, or null if there is none of that name. */
  @Nullable Object variable(String name);

  /** Where a value came from. Only a tool call has a conversation to tell it. */
  default String origin(Object value) {
    return "unknown";
  }
}
