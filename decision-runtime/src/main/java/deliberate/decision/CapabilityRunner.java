package deliberate.decision;

import deliberate.api.Refusal;
import deliberate.decision.DecisionResult.Execution;
import deliberate.decision.DecisionResult.Status;
import deliberate.decision.StoredDecision.Pending;
import deliberate.internal.journal.format.SortableIds;
import deliberate.internal.link.DecisionLink;
import deliberate.internal.value.JavaValues;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Runs a capability behind its receipt. The receipt is stored before the gate is asked, and marked
 * invoked before the handler starts, so no crash and no second resume can repeat the effect.
 */
record CapabilityRunner(DecisionLink link, BuilderSettings settings, DecisionMetrics metrics) {
  private record CapabilityCall(
      String decisionId,
      String receiptId,
      String choice,
      @Nullable String tenant,
      Map<String, @Nullable Object> state)
      implements Capability.Call {}

  /** Gives a choice that stands a receipt, if it has something to run. The caller stores it. */
  boolean reserve(ResultEdit<String> edit) {
    String capability = edit.execution.capability();
    if (!edit.execution.requested()) {
      return false;
    }
    if (capability == null) {
      edit.stop(Status.COMPLETED, "the choice " + edit.decision + " has no capability");
      return false;
    }
    if (!settings.capabilities().containsKey(capability)) {
      edit.stop(Status.DENIED, "no capability " + capability + " is registered in this process");
      return false;
    }
    String receipt = new SortableIds(settings.clock()).next("rcpt");
    edit.status = Status.DECISION_FINALIZED;
    edit.execution =
        new ResultParts.Execution(
            true, false, capability, false, receipt, null, "the gate has not answered");
    return true;
  }

  DecisionResult<String> run(
      DecisionStore store,
      DecisionResult<String> reserved,
      Pending pending,
      @Nullable String approvalId) {
    String capability = Objects.requireNonNull(reserved.execution().capability());
    String receipt = Objects.requireNonNull(reserved.execution().receiptId());
    Capability handler = Objects.requireNonNull(settings.capabilities().get(capability));
    Map<String, @Nullable Object> state = StateValues.frozen(pending.state());
    Capability.Call call =
        new CapabilityCall(
            reserved.id(), receipt, reserved.decision(), reserved.provenance().tenant(), state);
    ResultEdit<String> edit = new ResultEdit<>(reserved);
    AtomicBoolean started = new AtomicBoolean();
    DecisionLink.GateResult passed;
    try {
      passed =
          link.call(
              ResultMapper.forJournal(reserved, pending, state),
              capability,
              approvalId,
              () -> {
                markInvoked(store, edit);
                started.set(true);
                return handler.run(call);
              });
    } catch (Throwable thrown) {
      if (started.get()) {
        finish(store, edit, "failure", thrown.toString());
      }
      throw thrown;
    }
    Refusal refusal = passed.refusal();
    if (refusal == null) {
      // The gate may have replaced what the handler returned, so only its value is kept.
      finish(store, edit, "success", JavaValues.summary(passed.value()));
      return edit.done();
    }
    String held = refusal.approvalId();
    if (held != null && refusal.kind() == Refusal.Kind.APPROVAL_REQUIRED) {
      String proposed = edit.hitl == null ? edit.decision : edit.hitl.proposed();
      var review = pending.atGate() && edit.hitl != null ? edit.hitl.earlier() : edit.hitl;
      edit.hitl = ResultParts.Review.pending(held, proposed, review);
      edit.stop(Status.WAITING_FOR_HUMAN, "the gate holds " + capability + " for a person");
      metrics.reviewed(reserved);
    } else {
      edit.stop(Status.DENIED, refusal.message());
    }
    save(store, edit, pending.heldAtGate());
    return metrics.settled(edit.done());
  }

  private static void markInvoked(DecisionStore store, ResultEdit<String> edit) {
    edit.status = Status.COMPLETED;
    edit.execution = invoked(edit.execution, "unknown", null);
    save(store, edit, null);
  }

  private static Execution invoked(Execution was, String outcome, @Nullable String detail) {
    return new ResultParts.Execution(
        true, true, was.capability(), true, was.receiptId(), outcome, detail);
  }

  private void finish(
      DecisionStore store, ResultEdit<String> edit, String outcome, @Nullable String detail) {
    String shown = detail == null ? null : ResultMapper.redactedText(link, detail);
    edit.execution = invoked(edit.execution, outcome, shown);
    metrics.executed(edit.done(), outcome);
    try {
      save(store, edit, null);
    } catch (UncheckedIOException | DecisionException e) {
      // The effect has happened, so its caller must hear of it. The receipt stays at unknown.
      metrics.failed("store");
    }
  }

  private static void save(
      DecisionStore store, ResultEdit<String> edit, @Nullable Pending pending) {
    store.change(
        edit.id,
        latest -> {
          edit.expected = latest.result().expected();
          return StoredDecision.of(edit.done(), pending);
        });
  }
}
