package deliberate.internal.approval;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Principal;
import deliberate.api.Refusal;
import deliberate.internal.approval.ApprovalProgress.VoidCause;
import deliberate.internal.halt.HaltSwitch.Halt;
import deliberate.internal.text.CallName;
import deliberate.internal.text.ReadableNumbers;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How an approval's state is put to people and to models. */
public final class ApprovalMessages {
  private ApprovalMessages() {}

  /** {@code refund(amount=900) was approved by ann} */
  public static String standing(Approval approval) {
    return standing(approval, ApprovalProgress.NONE);
  }

  /** The same, with the cause if it was voided. */
  public static String standing(Approval approval, ApprovalProgress progress) {
    return CallName.of(approval) + " " + state(approval, progress);
  }

  /** What {@link #standing} says after the call's name. */
  static String state(Approval approval, ApprovalProgress progress) {
    Answer answer = approval.answer();
    String by = answer == null ? "" : " by " + answer.by();
    String choice =
        answer == null || answer.choice() == null ? "" : ", who chose " + answer.choice();
    return switch (approval.state()) {
      case PENDING -> "is held, and waits for an answer";
      case APPROVED -> "was approved" + by + choice;
      case USED -> "was approved" + by + choice + ", and has already been started";
      case REJECTED -> "was rejected" + by + because(answer == null ? null : answer.reason());
      case EXPIRED -> "expired at " + ReadableNumbers.time(approval.expires()) + " UTC";
      case VOIDED -> "was voided" + voidedBy(progress.cause());
    };
  }

  /** The words that follow "voided". */
  public static String voidedBy(@Nullable VoidCause cause) {
    return cause == null
        ? ""
        : switch (cause) {
          case HALT -> " by a halt";
          case REASSIGNED -> " because the rules now give the call to another assignee";
          case OBSERVED -> " because the call ran unanswered, in observe mode";
          case ERASED -> " because a value in the call was erased";
        };
  }

  /** Whom a call is for, as an approver is told. */
  public static @Nullable String who(@Nullable Principal principal) {
    if (principal == null) {
      return null;
    }
    return Objects.requireNonNullElse(principal.id(), "someone")
        + (principal.tenant() == null ? "" : " of " + principal.tenant())
        + (principal.roles().isEmpty() ? "" : " (" + String.join(", ", principal.roles()) + ")");
  }

  /** Why a call did not run, and what the model should do next. */
  public static Refusal refusal(Approval approval) {
    boolean settled =
        approval.state() == Approval.State.REJECTED || approval.state() == Approval.State.USED;
    return new Refusal(
        settled ? Refusal.Kind.DENIED : Refusal.Kind.APPROVAL_REQUIRED,
        approval.request().tool(),
        toModel(approval),
        approval.request().hold().rule(),
        approval.id());
  }

  private static String toModel(Approval approval) {
    String next =
        switch (approval.state()) {
          case PENDING, APPROVED ->
              because(approval.request().hold().reason())
                  + rule(approval.request().hold().rule())
                  + (approval.repeat()
                      ? ". This is a repeat: the same call was approved and run before, so check"
                          + " that it is really wanted again"
                      : "")
                  // A small model does at once whatever it is told last.
                  + ". Once it is approved, make the same call with the same arguments. Now answer"
                  + " in words: say that it is waiting for a person";
          case USED -> ". Do not make it again";
          case REJECTED -> ". Do not retry it or work around it; tell the user";
          case EXPIRED, VOIDED ->
              ". Tell the user. If it is still wanted, the same call asks for a new approval";
        };
    return "%s was not run: approval %s %s%s."
        .formatted(approval.request().tool(), approval.id(), stateToModel(approval), next);
  }

  private static String stateToModel(Approval approval) {
    Answer answer = approval.answer();
    String by = answer == null ? "" : " by " + answer.by();
    return switch (approval.state()) {
      case PENDING -> "is pending";
      case APPROVED -> "was approved" + by;
      case USED -> "was approved" + by + " and its call has already been started";
      case REJECTED -> "was rejected" + by + because(answer == null ? null : answer.reason());
      case EXPIRED -> "expired at " + approval.expires();
      case VOIDED ->
          "was voided, by a halt, a change of assignee or because its call ran in observe mode";
    };
  }

  public static String toModel(String tool, String calls, Halt halt) {
    return tool
        + " was not run: "
        + calls
        + " have been halted by "
        + halt.by()
        + because(halt.reason())
        + ". Do not retry; tell the user.";
  }

  private static String rule(@Nullable String id) {
    return id == null ? "" : " (rule " + id + ")";
  }

  private static String because(@Nullable String reason) {
    return reason == null || reason.isBlank() ? "" : ": " + reason;
  }
}
