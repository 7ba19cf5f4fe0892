package deliberate.internal.story;

import deliberate.api.Approval;
import deliberate.internal.approval.ApprovalEnding;
import deliberate.internal.approval.ApprovalProgress;
import deliberate.internal.record.CallState;
import deliberate.internal.text.Tone;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An approval as the store has it, with what only the records know: how its call ended, and in
 * which runs. The store has the last word on its state, since the records may lag or be pruned.
 */
public record ApprovalAccount(ApprovalEnding ending, CallStory story) {
  /** Nothing has followed a hold that still waits, so no run is read for one. */
  public static ApprovalAccount ofHeld(Approval approval) {
    return new ApprovalAccount(
        new ApprovalEnding(approval, ApprovalProgress.NONE),
        new CallStory(approval.id(), List.of(), Map.of(), true, false));
  }

  public static ApprovalAccount of(
      Approval approval, ApprovalProgress stored, CallStories stories) {
    CallStory story = stories.ofApproval(approval.id());
    StoryStep answer = step(story, CallState.APPROVED, CallState.REJECTED);
    // The first release stored no times.
    ApprovalProgress progress =
        stored.answeredAt() == null && answer != null
            ? new ApprovalProgress(answer.time(), stored.closedAt(), stored.cause())
            : stored;
    return new ApprovalAccount(new ApprovalEnding(approval, progress), story);
  }

  public CallState state() {
    return CallState.of(ending.approval().state());
  }

  /** An approved call is not green if it then failed, or was stopped. */
  public Tone tone() {
    StoryStep sequel = sequel();
    return story.warning() != null || (sequel != null && state() == CallState.APPROVED)
        ? story.tone()
        : state().tone;
  }

  /** The record of the person's answer. */
  public @Nullable StoryStep answer() {
    return step(story, CallState.APPROVED, CallState.REJECTED);
  }

  /** The record of its expiry or voiding. */
  public @Nullable StoryStep lapse() {
    return step(story, CallState.EXPIRED, CallState.VOIDED);
  }

  /** The call's execution or, after a decision's review, the last record of its capability. */
  public @Nullable StoryStep sequel() {
    StoryStep last =
        story.steps().stream()
            .filter(StoryStep::isRecorded)
            .reduce((earlier, later) -> later)
            .orElse(null);
    return last != null && (last.state().ran() || !story.approvalId().equals(last.approvalId()))
        ? last
        : null;
  }

  /** How the call ended, in words; null if it was never started. */
  public @Nullable String outcome() {
    StoryStep sequel = sequel();
    if (sequel != null) {
      boolean isOwn = story.approvalId().equals(sequel.approvalId()) && ending.wasStarted();
      return isOwn || sequel.call().isEmpty()
          ? sequel.sentence()
          : sequel.call() + ": " + sequel.sentence();
    }
    if (!ending.wasStarted()) {
      return null;
    }
    return story.complete()
        ? "No record says how it ended: it may still be running."
        : "How it ended is not known, as some runs could not be searched.";
  }

  private static @Nullable StoryStep step(CallStory story, CallState one, CallState other) {
    return story.steps().stream()
        .filter(step -> step.isRecorded() && story.approvalId().equals(step.approvalId()))
        .filter(step -> step.state() == one || step.state() == other)
        .reduce((worse, better) -> better)
        .orElse(null);
  }
}
