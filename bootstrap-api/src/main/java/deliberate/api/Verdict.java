package deliberate.api;

import org.jspecify.annotations.Nullable;

/** What a policy says of one call. */
public sealed interface Verdict {
  /** The id of the rule that decided, or null if the policy's default did. */
  @Nullable String rule();

  /** Why, in words for the model and the approver. */
  @Nullable String reason();

  /** The call may run. */
  record Allow(@Nullable String rule, @Nullable String reason) implements Verdict {}

  /** The call runs only after a person says yes. */
  record Hold(@Nullable String rule, @Nullable String reason, @Nullable String assignee)
      implements Verdict {}

  /** The call does not run. */
  record Deny(@Nullable String rule, @Nullable String reason) implements Verdict {}
}
