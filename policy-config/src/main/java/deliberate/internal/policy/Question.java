package deliberate.internal.policy;

import deliberate.api.Principal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** All that a policy may know of one call. */
public record Question(
    String tool, Arguments arguments, @Nullable Principal principal, Instant now, Past past) {}
