package deliberate.internal.gate.step;

import deliberate.api.Approval;
import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.internal.call.ToolResult;
import deliberate.internal.config.EventType;
import deliberate.internal.event.EventSinks;
import deliberate.internal.journal.format.RedactedFork;
import org.jspecify.annotations.Nullable;

/** Tells the sinks of {@code events:} what became of a call. An approval has events of its own. */
public final class EventStep implements Step {
  private final EventSinks sinks;

  public EventStep(EventSinks sinks) {
    this.sinks = sinks;
  }

  @Override
  public Refusal refused(GatedCall call, Refusal refusal) {
    Approval approval = call.approval();
    boolean isOpen =
        call.isHeld() || (approval != null && approval.state() == Approval.State.APPROVED);
    if (!isOpen || refusal.approvalId() == null) {
      publish(EventType.CALL_DENIED, call, "rule", refusal.rule(), "message", refusal.message());
    }
    return refusal;
  }

  /** A stream's item may be withheld long after its call has ended. */
  @Override
  public ToolResult after(GatedCall call, ToolResult result) {
    reportWithheld(call);
    return result;
  }

  @Override
  public void ended(GatedCall call, Outcome outcome) {
    reportWithheld(call);
    if (call.isAdmitted() && sinks.wants(EventType.CALL_ALLOWED)) {
      publish(EventType.CALL_ALLOWED, call, "outcome_status", RedactedFork.word(outcome.status()));
    }
  }

  private void reportWithheld(GatedCall call) {
    String entry = call.resultNotes().newlyWithheldBy();
    if (entry != null) {
      publish(EventType.RESULT_WITHHELD, call, "withheld_by", entry);
    }
  }

  private void publish(EventType type, GatedCall call, @Nullable Object... more) {
    sinks.publish(type, call.fork(), call.scope().log().currentId(), more);
  }
}
