package deliberate.internal.store;

import deliberate.api.Principal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What {@code prune} takes from the store: whatever meets every condition that is given.
 *
 * @param dryRun whether it is only counted
 */
public record ErasureRequest(
    @Nullable Instant before,
    @Nullable String conversation,
    @Nullable String principal,
    boolean dryRun) {

  /**
   * Whether a stored thing is to go.
   *
   * @param inForce whether it still has a say in what runs, in which case age alone does not take
   *     it
   */
  public boolean takes(
      Instant made, boolean inForce, @Nullable String itsConversation, @Nullable Principal asker) {
    return isOld(made)
        && !(inForce && conversation == null && principal == null)
        && (conversation == null || conversation.equals(itsConversation))
        && (principal == null || (asker != null && principal.equals(asker.id())));
  }

  public boolean isOld(Instant time) {
    return before == null || time.isBefore(before);
  }
}
