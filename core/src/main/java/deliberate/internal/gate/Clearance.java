package deliberate.internal.gate;

import deliberate.api.Refusal;
import deliberate.api.Verdict;
import deliberate.internal.journal.DecisionType;
import deliberate.internal.policy.Judgement;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The gate's last step, for a call that no rule denies: holding it for a person. */
final class Clearance {
  private final Gate gate;

  Clearance(Gate gate) {
    this.gate = gate;
  }

  Admission clear(Attempt attempt, Judgement judgement) {
    return gate.enforces() && judgement.verdict() instanceof Verdict.Hold hold
        ? hold(attempt, hold)
        : attempt.admit();
  }

  private Admission hold(Attempt attempt, Verdict.Hold hold) {
    String id = gate.journal.ids().next("apr");
    String assignee =
        hold.assignee() != null ? hold.assignee() : gate.config.approvals().assignee();
    Map<String, @Nullable Object> approval = new LinkedHashMap<>();
    approval.put("id", id);
    approval.put("state", "pending");
    approval.put("assignee", assignee);
    approval.put("reason", hold.reason());
    approval.put("blocker", hold.rule());
    approval.values().removeIf(value -> value == null);
    attempt.fork.type(DecisionType.APPROVAL_PENDING).section("human_approval", approval);
    String message =
        attempt.call.tool()
            + " has not run: it needs a person's approval"
            + (hold.rule() == null ? "" : " under rule " + hold.rule())
            + (hold.reason() == null ? "" : " (" + hold.reason() + ")")
            + ". Approval "
            + id
            + " is pending. Tell the user so, and do not try another way.";
    return attempt.refuse(Refusal.Kind.APPROVAL_REQUIRED, message, hold.rule(), id);
  }
}
