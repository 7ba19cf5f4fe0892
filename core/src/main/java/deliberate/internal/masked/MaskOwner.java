package deliberate.internal.masked;

import deliberate.api.Principal;
import deliberate.internal.run.CallScope;
import org.jspecify.annotations.Nullable;

/**
 * Whom a placeholder belongs to: one principal in one conversation, or else in one run.
 *
 * @param run null where there is a conversation
 * @param isShared whether several callers share that run, so that nothing is restored in it
 */
public record MaskOwner(
    @Nullable String tenant,
    @Nullable String principal,
    @Nullable String conversation,
    @Nullable String run,
    boolean isShared) {

  /** A sub-agent's placeholders are those of the agent that it works for. */
  public static MaskOwner of(CallScope scope) {
    CallScope outer = scope.outermost();
    Principal who = outer.principal();
    String conversation = outer.conversation();
    return new MaskOwner(
        who == null ? null : who.tenant(),
        who == null ? null : who.id(),
        conversation,
        conversation == null ? outer.run().firstId() : null,
        conversation == null && outer.run().isShared());
  }
}
