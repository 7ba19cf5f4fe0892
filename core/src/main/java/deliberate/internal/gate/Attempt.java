package deliberate.internal.gate;

import deliberate.api.Approval;
import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.api.Verdict;
import deliberate.internal.approval.AdmissionRequest;
import deliberate.internal.approval.ApprovalJson;
import deliberate.internal.approval.ApprovalMessages;
import deliberate.internal.approval.HeldCall;
import deliberate.internal.halt.HaltSwitch;
import deliberate.internal.journal.Intent;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.format.DecisionType;
import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.journal.shipping.RunShipper;
import deliberate.internal.policy.Arguments;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.LimitCharge;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunningCall;
import deliberate.internal.store.StoreException;
import deliberate.internal.telemetry.TelemetryContext;
import deliberate.internal.value.JavaValues;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call at the gate: its fork so far, and the two ways that it can leave. */
final class Attempt implements Consumer<Outcome> {
  private static final String HALT_RULE = "halt";

  final Call call;
  final CallScope scope;
  final Fork fork;
  final @Nullable Deliberation deliberation;

  /** What the tool's declared types made of the arguments, where that differs. */
  final @Nullable Map<String, @Nullable Object> coerced;

  /** How long it waits if it is held. */
  Duration patience = Duration.ZERO;

  /** Set if its caller may give up sooner. */
  @Nullable BooleanSupplier stillWanted;

  /** Set if it may run on this approval only. */
  @Nullable String approvalId;

  /** Whether it is the stored call, which any number of replicas may bring at once. */
  boolean resumed;

  private final Gate gate;
  private final boolean irreversible;
  private final long arrived;
  private @Nullable Intent intent;
  private @Nullable Approval approval;
  private @Nullable String startedAs;

  Attempt(Gate gate, Call call, CallScope scope, @Nullable Deliberation deliberation) {
    arrived = scope.watcher() == null ? 0 : System.nanoTime();
    this.gate = gate;
    this.call = call;
    this.scope = scope;
    this.deliberation = deliberation;
    irreversible = gate.config.tools().of(call.tool()).irreversible();
    fork =
        gate.journal
            .fork(scope.recordContext(), call.source())
            .call(call.tool(), call.sent().recorded(), call.id())
            .deliberation(deliberation)
            .parent(scope.inside() == null ? null : scope.inside().decisionId())
            .irreversible(irreversible);
    if (deliberation != null) {
      fork.type(DecisionType.DELIBERATED).deliberatedFirst(true);
    }
    coerced =
        call.judged() instanceof Arguments.Values judged
                && !JavaValues.same(judged.values(), call.sent().recorded())
            ? judged.values()
            : null;
    if (coerced != null) {
      fork.judgedArguments(coerced);
    }
  }

  /** The same call back at the gate, now that its approval is no longer pending. */
  Attempt again(String answeredId) {
    Attempt next = new Attempt(gate, call, scope, deliberation);
    next.approvalId = answeredId;
    if (approval != null) {
      next.fork.parent(approval.request().decisionId());
    }
    return next;
  }

  AdmissionRequest petition(
      Verdict verdict, List<LimitCharge> charges, List<String> choices, Duration waiting) {
    return new AdmissionRequest(
        new HeldCall(
            call.tool(), call.sent().recorded(), coerced, scope.principal(), scope.conversation()),
        verdict,
        charges,
        scope.run().totals(),
        scope.conversationKey(),
        approvalId,
        hold -> new ApprovalRequests(gate.redactor.begin()).of(this, hold, choices),
        waiting);
  }

  /** Notes the approval that it runs on or is stopped by, and links to the record of the hold. */
  void concerns(Approval found) {
    approval = found;
    fork.section("human_approval", ApprovalJson.recorded(found));
    if (!found.request().decisionId().equals(fork.id())) {
      fork.parent(found.request().decisionId());
    }
  }

  Admission halted(HaltSwitch.Halt halt) {
    Verdict verdict = new Verdict.Deny(HALT_RULE, "halted by " + halt.by());
    fork.judgement(new Judgement(verdict, List.of(), List.of(), false), true);
    return refuse(
        Refusal.Kind.DENIED, ApprovalMessages.toModel(call.tool(), halt), HALT_RULE, null);
  }

  Admission.Refused unreachable(StoreException e) {
    return refuse(
        Refusal.Kind.DENIED, call.tool() + " was not run, because " + e.getMessage(), null, null);
  }

  /** Nobody could see such arguments, and a yes would cover any others that were dropped too. */
  Admission.@Nullable Refused refuseUnlessKept(@Nullable String rule) {
    if (call.sent().arguments() instanceof Arguments.Unreadable unreadable && !unreadable.kept()) {
      String why = "It needs approval, and its arguments cannot be shown: " + unreadable.cause();
      return refuse(Refusal.Kind.DENIED, call.tool() + " was not run. " + why, rule, null);
    }
    return null;
  }

  Admission deny(Verdict verdict) {
    String by = verdict.rule() == null ? "the policy's default" : "rule " + verdict.rule();
    String reason = verdict.reason() == null ? "" : ": " + verdict.reason();
    // The reason for a rule's error names the rule already.
    String why =
        reason.startsWith(": " + by + " ") ? ", since " + verdict.reason() : " by " + by + reason;
    return refuse(
        Refusal.Kind.DENIED, call.tool() + " was not run. Denied" + why, verdict.rule(), null);
  }

  Admission.Refused refuse(
      Refusal.Kind kind, String message, @Nullable String rule, @Nullable String approvalId) {
    Admission.Refused refused = recordRefusal(kind, message, rule, approvalId);
    remember("blocked");
    return refused;
  }

  /** Records the call as blocked. It is refused whether or not that can be written. */
  Admission.Refused recordRefusal(
      Refusal.Kind kind, String message, @Nullable String rule, @Nullable String approvalId) {
    report(isHeld() ? "held" : "denied", rule);
    try {
      scope.run().log().record(fork.passedGate(false), Outcome.blocked(message));
    } catch (IOException e) {
      gate.journal.report(e);
      if (approvalId != null) {
        return unrecorded(e);
      }
    }
    String clean = gate.redactor.begin().text(message);
    return new Admission.Refused(new Refusal(kind, call.tool(), clean, rule, approvalId));
  }

  /** Writes the intent, and lets the call run if that worked or need not. */
  Admission admit() {
    try {
      intent = scope.run().log().intendCall(fork.passedGate(true));
    } catch (IOException e) {
      gate.journal.report(e);
      if (gate.failsClosed() || approval != null) {
        report("denied", null);
        return unrecorded(e);
      }
    }
    RunShipper shipper = gate.shared.shipper();
    if (irreversible && shipper != null && intent != null) {
      try {
        intent.commitTo(shipper);
      } catch (StoreException e) {
        if (gate.failsClosed()) {
          intent.withdraw();
          return unreachable(e);
        }
        gate.notices.warnOnce(
            "intent",
            "an irreversible call ran with its intent only on this disk: " + e.getMessage());
      }
    }
    if (gate.config.policy().readsHistory()) {
      // Before the tool starts, so that a call made meanwhile, or after a crash, sees this one.
      startedAs = fork.id();
      remember("unknown");
    }
    report(approval == null ? "allowed" : "approved", null);
    RunningCall crossing =
        new RunningCall(
            fork.id(), call.tool(), call.judged(), deliberation != null, call.layer(), scope);
    return new AdmittedCall(gate, scope.within(crossing), this);
  }

  @Override
  public void accept(Outcome outcome) {
    if (intent != null) {
      intent.complete(outcome);
    }
    String status =
        switch (outcome.status()) {
          case SUCCESS -> "success";
          case FAILURE -> "failure";
          case BLOCKED -> "blocked";
          case UNKNOWN -> "unknown";
        };
    remember(status);
    if (approval != null) {
      gate.shared.events().executed(approval, status);
    }
  }

  void remember(String status) {
    if (call.judged() instanceof Arguments.Values judged) {
      gate.memory.remember(
          scope, new ConversationEvent.Called(call.tool(), judged.values(), status, startedAs));
    }
  }

  private boolean isHeld() {
    return approval != null && approval.state() == Approval.State.PENDING;
  }

  private void report(String verdict, @Nullable String rule) {
    TelemetryContext watcher = scope.watcher();
    if (watcher != null && watcher.host().hasMetrics()) {
      gate.meters.report(watcher.host(), verdict, call.tool(), rule, System.nanoTime() - arrived);
    }
  }

  private Admission.Refused unrecorded(IOException e) {
    return Gate.stopped(call.tool(), "the journal cannot be written: " + Journal.cause(e));
  }
}
