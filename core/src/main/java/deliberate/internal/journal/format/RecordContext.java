package deliberate.internal.journal.format;

import deliberate.api.Principal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who a line was written for, and in the course of what. */
public record RecordContext(
    String task,
    @Nullable Principal principal,
    @Nullable String conversation,
    @Nullable String model,
    @Nullable String traceId,
    @Nullable String agent) {

  /** For an event, which no model or agent chose. */
  public RecordContext(String task, @Nullable Principal principal, @Nullable String conversation) {
    this(task, principal, conversation, null, null, null);
  }

  /** A record's own {@code equals} takes tens of milliseconds to link, on the first call. */
  boolean isSameAs(RecordContext other) {
    return task.equals(other.task)
        && isSame(principal, other.principal)
        && Objects.equals(conversation, other.conversation)
        && Objects.equals(model, other.model)
        && Objects.equals(traceId, other.traceId)
        && Objects.equals(agent, other.agent);
  }

  private static boolean isSame(@Nullable Principal one, @Nullable Principal other) {
    if (one == null || other == null) {
      return one == null && other == null;
    }
    return Objects.equals(one.id(), other.id())
        && Objects.equals(one.tenant(), other.tenant())
        && one.roles().equals(other.roles());
  }
}
