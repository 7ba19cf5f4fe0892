package deliberate.decision;

import deliberate.api.Verdict;
import deliberate.decision.DecisionResult.Status;
import deliberate.internal.link.DecisionLink;
import java.util.List;

/** What {@link DecisionExecution} would make of a judged decision, with none of its effects. */
record TrialExecution(DecisionLink link) {
  /** It takes for granted that the capability has a handler. */
  DecisionResult<String> foresee(
      DecisionResult<String> judged, DecisionPlan plan, DecisionLink.Asker asker) {
    ResultEdit<String> edit = new ResultEdit<>(judged);
    boolean reviewed = judged.status() == Status.WAITING_FOR_HUMAN;
    if (reviewed && link.isHalted()) {
      return edit.stop(Status.DENIED, "no person could be asked: all tool calls have been halted")
          .done();
    }
    String capability = judged.execution().capability();
    if (capability == null
        || !judged.execution().requested()
        || !(reviewed || judged.status() == Status.COMPLETED)) {
      return judged;
    }
    var state = plan.request().state;
    var pending =
        new StoredDecision.Pending(asker, state, plan.capabilities(), List.of(), false, false);
    Verdict verdict = link.preview(ResultMapper.forJournal(judged, pending, state), capability);
    String said = ResultMapper.redactedText(link, "the gate would " + describe(verdict));
    if (reviewed) {
      return edit.stop(judged.status(), "if a person approved, " + said).done();
    }
    Status status =
        verdict instanceof Verdict.Deny
            ? Status.DENIED
            : verdict instanceof Verdict.Hold ? Status.WAITING_FOR_HUMAN : Status.COMPLETED;
    return edit.stop(status, said).done();
  }

  private static String describe(Verdict verdict) {
    String action =
        verdict instanceof Verdict.Deny
            ? "deny it"
            : verdict instanceof Verdict.Hold ? "hold it for a person" : "allow it";
    // The reason for a rule that cannot be evaluated names that rule itself.
    boolean isNamed = String.valueOf(verdict.reason()).startsWith("rule " + verdict.rule() + " ");
    return action
        + (verdict.rule() == null || isNamed ? "" : ", by rule " + verdict.rule())
        + (verdict.reason() == null ? "" : ": " + verdict.reason());
  }
}
