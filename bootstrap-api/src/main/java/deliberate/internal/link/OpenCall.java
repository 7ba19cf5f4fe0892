package deliberate.internal.link;

import deliberate.api.Outcome;
import deliberate.api.Registration;
import org.jspecify.annotations.Nullable;

/** A call that may run, for an adapter outside the agent whose result is not a return value. */
public interface OpenCall {
  /** Whether the gate needs all of the result before the caller has any of it. */
  boolean needsResult();

  /** Whether the caller may get something else, so that no part may reach it unchecked. */
  boolean mayReplaceResult();

  /** The JSON that the tool must get if masked values were restored; otherwise null. */
  @Nullable String restoredArguments();

  /** Makes calls on this thread the tool's own until the result is closed. */
  Registration enter();

  /**
   * Ends the call. Returns the text that takes the place of {@code text}, or null to pass it on.
   *
   * @param unread names a part of the result that is not in {@code text}
   */
  @Nullable String finish(Outcome outcome, String text, @Nullable String unread);
}
