package deliberate.internal.policy;

import deliberate.internal.mask.Mask;
import org.jspecify.annotations.Nullable;

/**
 * What the entries of {@code results:} make of one result.
 *
 * @param withheldBy the entry that withholds it, if one does
 * @param failed whether that is because the entry cannot be evaluated
 */
public record ResultVerdict(
    Mask mask, @Nullable String withheldBy, @Nullable String reason, boolean failed) {
  /** What the caller of a tool is told in place of its result. */
  public String message(String tool) {
    return tool
        + " did run, but its result is withheld by rule "
        + withheldBy
        + (reason == null ? "" : ": " + reason);
  }
}
