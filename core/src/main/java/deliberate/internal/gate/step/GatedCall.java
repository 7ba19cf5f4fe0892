package deliberate.internal.gate.step;

import deliberate.api.Approval;
import deliberate.internal.activepolicy.PolicySnapshot;
import deliberate.internal.approval.ApprovalJson;
import deliberate.internal.call.Call;
import deliberate.internal.journal.Intent;
import deliberate.internal.journal.format.DecisionType;
import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.policy.Arguments;
import deliberate.internal.policy.Judgement;
import deliberate.internal.run.CallScope;
import deliberate.internal.value.JavaValues;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One call on its way through the steps: what it came with, and what has been decided so far. */
public final class GatedCall {
  private final Call call;
  private final CallScope scope;
  private final PolicySnapshot policy;
  private final EntryTerms terms;
  private final @Nullable Deliberation deliberation;
  private final Fork fork;
  private @Nullable Judgement judgement;
  private @Nullable Approval approval;
  private boolean admitted;

  /** What the tool's declared types made of the arguments, where that differs. */
  final @Nullable Map<String, @Nullable Object> coerced;

  final long arrivedNanos;

  // RecordStep's notes, from before the tool to after it.
  @Nullable Intent intent;
  boolean journalFailed;

  /** {@code fork} is a new line, in which the call is written down. */
  public GatedCall(
      Call call,
      CallScope scope,
      PolicySnapshot policy,
      EntryTerms terms,
      @Nullable Deliberation deliberation,
      Fork fork) {
    arrivedNanos = scope.telemetry() == null ? 0 : System.nanoTime();
    this.call = call;
    this.scope = scope;
    this.policy = policy;
    this.terms = terms;
    this.deliberation = deliberation;
    this.fork = fork;
    fork.call(call.tool(), call.sent().recorded(), call.id()).deliberation(deliberation);
    fork.serverName(call.serverName()).irreversible(isIrreversible());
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

  public Call call() {
    return call;
  }

  public String tool() {
    return call.tool();
  }

  public CallScope scope() {
    return scope;
  }

  public PolicySnapshot policy() {
    return policy;
  }

  public EntryTerms terms() {
    return terms;
  }

  /** The reasons that were given for the call, in it or before it. */
  public @Nullable Deliberation deliberation() {
    return deliberation;
  }

  /** The line that the journal will get. */
  public Fork fork() {
    return fork;
  }

  /** The approval that it runs on or is stopped by. */
  public @Nullable Approval approval() {
    return approval;
  }

  /** Whether it waits for a person's answer. */
  public boolean isHeld() {
    return approval != null && approval.state() == Approval.State.PENDING;
  }

  /** Whether every step has let it go on. */
  public boolean isAdmitted() {
    return admitted;
  }

  public void markAdmitted() {
    admitted = true;
  }

  boolean isIrreversible() {
    return policy.config().tools().of(call.tool(), call.serverName()).irreversible();
  }

  Judgement judgement() {
    return Objects.requireNonNull(judgement, "the rules have not been asked yet");
  }

  void judged(Judgement latest, boolean enforced) {
    judgement = latest;
    fork.judgement(latest, policy.text(), enforced);
  }

  /** Notes its approval, and links its record to that of the hold. */
  void linkTo(Approval found) {
    approval = found;
    fork.section("human_approval", ApprovalJson.recorded(found));
    if (!found.request().decisionId().equals(fork.id())) {
      fork.parent(found.request().decisionId());
    }
  }
}
