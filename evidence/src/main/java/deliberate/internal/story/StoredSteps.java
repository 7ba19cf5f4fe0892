package deliberate.internal.story;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.internal.approval.ApprovalEnding;
import deliberate.internal.approval.ApprovalMessages;
import deliberate.internal.approval.ApprovalProgress;
import deliberate.internal.record.CallState;
import java.util.ArrayList;
import java.util.List;

/** The steps of a story that the store knows of, where the records do not have them. */
final class StoredSteps {
  private StoredSteps() {}

  /** {@code told} is where the records leave the call: held, or approved. */
  static List<StoryStep> after(CallState told, ApprovalEnding stored) {
    Approval approval = stored.approval();
    ApprovalProgress progress = stored.progress();
    String id = approval.id();
    List<StoryStep> steps = new ArrayList<>();
    Answer answer = approval.answer();
    if (answer != null && told == CallState.HELD) {
      CallState said = answer.approved() ? CallState.APPROVED : CallState.REJECTED;
      steps.add(StoryStep.unrecorded(id, said, progress.answeredAt(), answer, answer.reason()));
    }
    if (approval.state() == Approval.State.EXPIRED) {
      steps.add(StoryStep.unrecorded(id, CallState.EXPIRED, approval.expires(), null, null));
    } else if (approval.state() == Approval.State.VOIDED) {
      String cause = ApprovalMessages.voidedBy(progress.cause()).strip();
      steps.add(StoryStep.unrecorded(id, CallState.VOIDED, progress.closedAt(), null, cause));
    }
    return steps;
  }
}
