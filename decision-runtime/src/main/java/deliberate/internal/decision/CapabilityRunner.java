package deliberate.internal.decision;

import deliberate.api.Refusal;
import deliberate.decision.Capability;
import deliberate.decision.DecisionException;
import deliberate.decision.DecisionResult;
import deliberate.decision.DecisionResult.Execution;
import deliberate.decision.DecisionResult.Status;
import deliberate.internal.decision.StoredDecision.Edit;
import deliberate.internal.decision.StoredDecision.Pending;
import deliberate.internal.journal.format.SortableIds;
import deliberate.internal.link.DecisionLink;
import deliberate.internal.value.JavaValues;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs a capability behind its receipt. The receipt is stored before the gate is asked, and marked
 * invoked before the handler starts, so no crash and no second resume can repeat the effect.
 */
record CapabilityRunner(DecisionLink link, BuilderSettings setup, DecisionMetrics meters) {
  private record Order(
      String decisionId,
      String receiptId,
      String choice,
      @Nullable String tenant,
      Map<String, @Nullable Object> state)
      implements Capability.Call {}

  /** Gives a choice that stands a receipt, if it has something to run. The caller stores it. */
  boolean reserve(Edit edit) {
    String capability = edit.execution.capability();
    if (!edit.execution.requested()) {
      return false;
    }
    if (capability == null) {
      edit.stop(Status.COMPLETED, "the choice " + edit.decision + " has no capability");
      return false;
    }
    if (!setup.capabilities().containsKey(capability)) {
      edit.stop(Status.DENIED, "no capability " + capability + " is registered in this process");
      return false;
    }
    String receipt = new SortableIds(setup.clock()).next("rcpt");
    edit.status = Status.DECISION_FINALIZED;
    edit.execution =
        new ResultParts.Execution(
            true, false, capability, false, receipt, null, "the gate has not answered");
    return true;
  }

  DecisionResult<String> run(
      DecisionStore archive,
      DecisionResult<String> reserved,
      Pending pending,
      @Nullable String approvalId) {
    String capability = Objects.requireNonNull(reserved.execution().capability());
    String receipt = Objects.requireNonNull(reserved.execution().receiptId());
    Capability handler = Objects.requireNonNull(setup.capabilities().get(capability));
    Map<String, @Nullable Object> state = DecisionStates.frozen(pending.state());
    Capability.Call call =
        new Order(
            reserved.id(), receipt, reserved.decision(), reserved.provenance().tenant(), state);
    Edit edit = new Edit(reserved);
    Optional<Refusal> refusal =
        link.execute(
            ResultMapper.choice(reserved, pending, state),
            capability,
            approvalId,
            () -> invoke(archive, edit, handler, call));
    if (refusal.isEmpty()) {
      return edit.done();
    }
    String held = refusal.get().approvalId();
    if (held != null && refusal.get().kind() == Refusal.Kind.APPROVAL_REQUIRED) {
      String proposed = edit.hitl == null ? edit.decision : edit.hitl.proposed();
      edit.hitl = new ResultParts.Review(held, "pending", proposed, null, null);
      edit.stop(Status.WAITING_FOR_HUMAN, "the gate holds " + capability + " for a person");
      meters.reviewed(reserved);
    } else {
      edit.stop(Status.DENIED, refusal.get().message());
    }
    save(archive, edit, pending.heldAtGate());
    return meters.settled(edit.done());
  }

  private @Nullable Object invoke(
      DecisionStore archive, Edit edit, Capability handler, Capability.Call call) {
    edit.status = Status.COMPLETED;
    edit.execution =
        new ResultParts.Execution(
            true, true, edit.execution.capability(), true, call.receiptId(), "unknown", null);
    save(archive, edit, null);
    Object returned;
    try {
      returned = handler.run(call);
    } catch (Throwable thrown) {
      finish(archive, edit, "failure", thrown.toString());
      throw thrown;
    }
    finish(archive, edit, "success", JavaValues.summary(returned));
    return returned;
  }

  private void finish(DecisionStore archive, Edit edit, String outcome, @Nullable String detail) {
    Execution was = edit.execution;
    String shown = detail == null ? null : ResultMapper.shown(link, detail);
    edit.execution =
        new ResultParts.Execution(
            true, true, was.capability(), true, was.receiptId(), outcome, shown);
    meters.executed(edit.done(), outcome);
    try {
      save(archive, edit, null);
    } catch (UncheckedIOException | DecisionException e) {
      // The effect has happened, so its caller must hear of it. The receipt stays at unknown.
      meters.failed("store");
    }
  }

  private static void save(DecisionStore archive, Edit edit, @Nullable Pending pending) {
    archive.change(
        edit.id,
        latest -> {
          edit.expected = latest.result().expected();
          return StoredDecision.of(edit.done(), pending);
        });
  }
}
