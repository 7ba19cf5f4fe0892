package deliberate.internal.approval;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Approval.State;
import deliberate.internal.approval.ApprovalProgress.VoidCause;
import deliberate.internal.text.ReadableNumbers;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How an approval was answered and what came of it, in the sentences of a card and of {@code
 * approvals show}. They hold untrusted text, which whoever shows them must escape.
 */
public record ApprovalEnding(Approval approval, ApprovalProgress progress) {
  /** Who answered, how and when; null if nobody did. */
  public @Nullable String answer() {
    Answer answer = approval.answer();
    return answer == null
        ? null
        : "%s by %s%s%s."
            .formatted(
                answer.approved() ? "Approved" : "Rejected",
                answer.by(),
                answer.verified() ? "" : " (unverified)",
                at(progress.answeredAt()));
  }

  public @Nullable String reason() {
    Answer answer = approval.answer();
    return answer == null || answer.reason() == null || answer.reason().isBlank()
        ? null
        : answer.reason();
  }

  /** The approver's choice, beside the judge's if this is a decision's review; else null. */
  public @Nullable String choice() {
    Answer answer = approval.answer();
    if (answer == null || !answer.approved()) {
      return null;
    }
    String chosen = answer.choice();
    DecisionReview review = DecisionReview.of(approval);
    if (review == null) {
      return chosen == null ? null : "%s chose %s.".formatted(answer.by(), chosen);
    }
    return chosen == null || chosen.equals(review.proposed())
        ? "The judge chose %s, and %s agreed.".formatted(review.proposed(), answer.by())
        : "The judge chose %s, and %s overrode it with %s."
            .formatted(review.proposed(), answer.by(), chosen);
  }

  /** Whether the call ran, as far as the store knows; null while it is held. */
  public @Nullable String consequence() {
    boolean isReview = DecisionReview.of(approval) != null;
    String notRun = isReview ? "The decision was not carried out." : "The call did not run.";
    String expiry = at(approval.expires());
    return switch (approval.state()) {
      case PENDING -> null;
      case APPROVED ->
          isReview
              ? "The application has not resumed the decision yet."
              : "The call has not run yet: the agent must retry it, or the application resume it.";
      case USED ->
          (isReview ? "The application resumed the decision" : "The call was started")
              + at(progress.closedAt())
              + ".";
      case REJECTED -> notRun;
      case EXPIRED ->
          "Expired%s, %s. %s"
              .formatted(expiry, approval.answer() == null ? "unanswered" : "unused", notRun);
      case VOIDED -> voided(notRun);
    };
  }

  /** Whether a call was started, so that the records may say how it ended. */
  public boolean wasStarted() {
    return progress.cause() == VoidCause.OBSERVED
        || (approval.state() == State.USED && DecisionReview.of(approval) == null);
  }

  private String voided(String notRun) {
    String voided =
        "Voided" + at(progress.closedAt()) + ApprovalMessages.voidedBy(progress.cause());
    if (progress.cause() == VoidCause.OBSERVED) {
      return voided + ".";
    }
    if (progress.cause() == VoidCause.REASSIGNED) {
      return voided + ". The call did not run on this approval, and was held anew.";
    }
    // Observe mode voids only an approval that has no answer.
    return progress.cause() == null && approval.answer() == null
        ? voided
            + " by an earlier release, which kept no cause. If a halt voided it, the call did not run; in observe mode, it did."
        : voided + ". " + notRun;
  }

  private static String at(@Nullable Instant time) {
    return time == null ? "" : " at " + ReadableNumbers.time(time) + " UTC";
  }
}
