package deliberate.internal.console.decisions;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.decision.Action;
import deliberate.decision.DecisionResult;
import deliberate.decision.DecisionResult.Review;
import deliberate.decision.Decisions;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.link.DecisionLink;
import deliberate.internal.record.CallState;
import deliberate.internal.story.CallStories;
import deliberate.internal.story.CallStory;
import deliberate.internal.story.StoryStep;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins decisions with their answers, for one page. A stored decision learns of an answer only when
 * its application resumes it, so until then the approval is asked, or its records once it is gone.
 */
record DecisionAnswers(Decisions decisions, ApprovalInbox inbox, CallStories stories) {
  DecisionStory tell(DecisionResult<String> result) {
    List<DecisionAnswer> answers = new ArrayList<>();
    Review last = result.hitl();
    if (last != null) {
      Review earlier = last.earlier();
      if (earlier != null) {
        answers.add(asStored(earlier, false, result.decision()));
      }
      boolean atGate = earlier != null || result.policy().outcome() == Action.ALLOW;
      answers.add(latest(last, atGate, result.decision()));
    }
    return new DecisionStory(result, answers);
  }

  /** Also says whose name is unverified. A decision does not store that, so runs are read. */
  DecisionStory tellInFull(DecisionResult<String> result) {
    return new DecisionStory(
        result, tell(result).answers().stream().map(this::withRecordedName).toList());
  }

  /** The same for a row, which is worth it only for the few that are shown. */
  DecisionRow inFull(DecisionRow row) {
    return decisions.find(row.id()).map(this::tellInFull).map(DecisionRow::of).orElse(row);
  }

  private DecisionAnswer withRecordedName(DecisionAnswer answer) {
    return stories.ofApproval(answer.approvalId()).steps().stream()
        .filter(step -> answer.approvalId().equals(step.approvalId()))
        .map(StoryStep::person)
        .filter(person -> person != null && person.name().equals(answer.by()))
        .findFirst()
        .map(person -> answer.givenBy(person.shown()))
        .orElse(answer);
  }

  private DecisionAnswer latest(Review review, boolean atGate, String decided) {
    boolean pending = review.state().equals("pending");
    // A decision stores "expired" for a voided approval too.
    Approval approval =
        atGate || pending || review.state().equals("expired")
            ? inbox.find(review.approvalId())
            : null;
    if (approval == null) {
      return pending ? asRecorded(review, atGate) : asStored(review, atGate, decided);
    }
    Answer answer = approval.answer();
    return new DecisionAnswer(
        approval.id(),
        !approval.request().tool().equals(DecisionLink.REVIEW_TOOL),
        approval.request().hold().rule(),
        CallState.of(approval.state()),
        answer == null ? null : answer.by(),
        answer == null ? null : answer.reason(),
        answer == null ? null : override(review, answer.choice()));
  }

  /** An approval is removed only after it has closed, so it was rejected, voided or expired. */
  private DecisionAnswer asRecorded(Review review, boolean atGate) {
    CallStory story = stories.ofApproval(review.approvalId());
    StoryStep answer = story.answer();
    StoryStep.Person person = answer == null ? null : answer.person();
    CallState state =
        switch (story.state()) {
          case REJECTED, VOIDED, EXPIRED -> story.state();
          default ->
              story.complete() && story.hold() != null ? CallState.EXPIRED : CallState.UNKNOWN;
        };
    return new DecisionAnswer(
        review.approvalId(),
        atGate,
        null,
        state,
        person == null ? null : person.name(),
        answer == null ? null : answer.detail(),
        null);
  }

  private static DecisionAnswer asStored(Review review, boolean atGate, String decided) {
    CallState state =
        switch (review.state()) {
          case "approved", "overridden" -> CallState.APPROVED;
          case "rejected" -> CallState.REJECTED;
          default -> CallState.EXPIRED;
        };
    String choice = atGate || state != CallState.APPROVED ? null : override(review, decided);
    return new DecisionAnswer(
        review.approvalId(), atGate, null, state, review.actor(), review.reason(), choice);
  }

  private static @Nullable String override(Review review, @Nullable String choice) {
    return review.proposed().equals(choice) ? null : choice;
  }
}
