package deliberate.internal.journal;

import deliberate.api.Principal;
import org.jspecify.annotations.Nullable;

/** Who a line was written for, and in the course of what. */
public record Setting(
    String task,
    @Nullable Principal principal,
    @Nullable String conversation,
    @Nullable String model,
    @Nullable String traceId) {
  /** Outside any trace. */
  public Setting(
      String task,
      @Nullable Principal principal,
      @Nullable String conversation,
      @Nullable String model) {
    this(task, principal, conversation, model, null);
  }
}
