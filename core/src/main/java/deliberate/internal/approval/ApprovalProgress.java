package deliberate.internal.approval;

import deliberate.api.Approval.State;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.store.StoredFields;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * When an approval moved on, and why if it was voided. The first release stored none of this, so
 * null means either "not yet" or "not known".
 *
 * @param closedAt when it was used, rejected, voided or found to have expired
 */
public record ApprovalProgress(
    @Nullable Instant answeredAt, @Nullable Instant closedAt, @Nullable VoidCause cause) {
  public static final ApprovalProgress NONE = new ApprovalProgress(null, null, null);

  /** Why an open approval was cancelled. Only under {@link #OBSERVED} did its call run. */
  public enum VoidCause {
    HALT,
    REASSIGNED,
    OBSERVED,
    ERASED
  }

  ApprovalProgress after(State state, @Nullable VoidCause why, Instant now) {
    boolean isAnswer = state == State.APPROVED || state == State.REJECTED;
    return new ApprovalProgress(
        isAnswer ? now : answeredAt, state == State.APPROVED ? null : now, why);
  }

  void write(JsonWriter approval) {
    approval
        .field("answered", answeredAt == null ? null : answeredAt.toEpochMilli())
        .field("closed", closedAt == null ? null : closedAt.toEpochMilli())
        .field("void_cause", cause == null ? null : cause.name().toLowerCase(Locale.ROOT));
  }

  /** A cause that a later release adds reads as unknown. */
  static ApprovalProgress parse(StoredFields approval) {
    String cause = approval.optionalText("void_cause");
    return new ApprovalProgress(
        time(approval, "answered"),
        time(approval, "closed"),
        Arrays.stream(VoidCause.values())
            .filter(known -> known.name().equalsIgnoreCase(cause))
            .findFirst()
            .orElse(null));
  }

  private static @Nullable Instant time(StoredFields approval, String name) {
    Long millis = approval.optional(name, Long.class);
    return millis == null ? null : Instant.ofEpochMilli(millis);
  }
}
