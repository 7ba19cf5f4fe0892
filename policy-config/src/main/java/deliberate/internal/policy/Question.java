package deliberate.internal.policy;

import deliberate.api.Principal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that a policy may know of one call.
 *
 * @param texts where values are traced; a sub-agent has a past of its own, but its caller's texts
 */
public record Question(
    String tool,
    Arguments arguments,
    @Nullable Principal principal,
    Instant now,
    Past past,
    Past texts) {
  public Question(
      String tool, Arguments arguments, @Nullable Principal principal, Instant now, Past past) {
    this(tool, arguments, principal, now, past, past);
  }
}
