package deliberate.internal.gate;

import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.api.Verdict;
import deliberate.internal.journal.DecisionType;
import deliberate.internal.journal.Deliberation;
import deliberate.internal.journal.Fork;
import deliberate.internal.journal.Intent;
import deliberate.internal.journal.Journal;
import deliberate.internal.policy.Arguments;
import deliberate.internal.policy.Event;
import deliberate.internal.run.Crossing;
import deliberate.internal.run.Scope;
import deliberate.internal.value.JavaValues;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call at the gate: its fork so far, and the two ways that it can leave. */
final class Attempt implements Consumer<Outcome> {
  final Call call;
  final Scope scope;
  final Fork fork;
  final @Nullable Deliberation deliberation;
  private final Gate gate;
  private @Nullable Intent intent;

  Attempt(Gate gate, Call call, Scope scope, @Nullable Deliberation deliberation) {
    this.gate = gate;
    this.call = call;
    this.scope = scope;
    this.deliberation = deliberation;
    fork =
        gate.journal
            .fork(scope.setting(), call.source())
            .call(call.tool(), call.sent().recorded(), call.id())
            .deliberation(deliberation)
            .parent(scope.inside() == null ? null : scope.inside().decisionId())
            .irreversible(gate.config.tools().of(call.tool()).irreversible());
    if (deliberation != null) {
      fork.type(DecisionType.DELIBERATED).deliberatedFirst(true);
    }
    if (call.judged() instanceof Arguments.Values judged
        && !JavaValues.same(judged.values(), call.sent().recorded())) {
      fork.judgedArguments(judged.values());
    }
  }

  Admission deny(Verdict verdict) {
    String by = verdict.rule() == null ? "the policy's default" : "rule " + verdict.rule();
    String reason = verdict.reason() == null ? "" : ": " + verdict.reason();
    return refuse(
        Refusal.Kind.DENIED,
        call.tool() + " was not run. Denied by " + by + reason,
        verdict.rule(),
        null);
  }

  /** Records the call as blocked. It is refused whether or not that can be written. */
  Admission refuse(
      Refusal.Kind kind, String message, @Nullable String rule, @Nullable String approvalId) {
    try {
      scope.run().log().record(fork.passedGate(false), Outcome.blocked(message));
    } catch (IOException e) {
      gate.journal.report(e);
      if (approvalId != null) {
        return unrecorded(e);
      }
    }
    remember("blocked");
    String clean = gate.redactor.begin().text(message);
    return new Admission.Refused(new Refusal(kind, call.tool(), clean, rule, approvalId));
  }

  /** Writes the intent, and lets the call run if that worked or need not. */
  Admission admit() {
    try {
      intent = scope.run().log().intendCall(fork.passedGate(true));
    } catch (IOException e) {
      gate.journal.report(e);
      if (gate.failsClosed()) {
        return unrecorded(e);
      }
    }
    Crossing crossing =
        new Crossing(fork.id(), call.tool(), call.judged(), deliberation != null, call.layer());
    return new Passage(gate, scope.within(crossing), this);
  }

  @Override
  public void accept(Outcome outcome) {
    if (intent != null) {
      intent.complete(outcome);
    }
    remember(
        switch (outcome.status()) {
          case SUCCESS -> "success";
          case FAILURE -> "failure";
          case BLOCKED -> "blocked";
          case UNKNOWN -> "unknown";
        });
  }

  private void remember(String status) {
    if (call.judged() instanceof Arguments.Values judged) {
      gate.memory.remember(scope, new Event.Called(call.tool(), judged.values(), status));
    }
  }

  private Admission unrecorded(IOException e) {
    return Gate.stopped(call.tool(), "the journal cannot be written: " + Journal.cause(e));
  }
}
