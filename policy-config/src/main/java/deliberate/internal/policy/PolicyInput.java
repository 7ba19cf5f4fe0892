package deliberate.internal.policy;

import deliberate.api.Principal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that a policy may know of one call.
 *
 * @param texts where values are traced; a sub-agent has a past of its own, but its caller's texts
 */
public record PolicyInput(
    String tool,
    Arguments arguments,
    @Nullable Principal principal,
    Instant now,
    ConversationHistory past,
    ConversationHistory texts) {
  public PolicyInput(
      String tool,
      Arguments arguments,
      @Nullable Principal principal,
      Instant now,
      ConversationHistory past) {
    this(tool, arguments, principal, now, past, past);
  }
}
