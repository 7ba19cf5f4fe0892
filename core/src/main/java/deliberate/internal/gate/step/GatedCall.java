package deliberate.internal.gate.step;

import deliberate.api.Approval;
import deliberate.api.Outcome;
import deliberate.api.Verdict;
import deliberate.internal.activepolicy.PolicySnapshot;
import deliberate.internal.approval.ApprovalJson;
import deliberate.internal.call.Call;
import deliberate.internal.condition.UndecidableException;
import deliberate.internal.journal.Intent;
import deliberate.internal.journal.format.DecisionType;
import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.json.Json;
import deliberate.internal.mask.Mask;
import deliberate.internal.mask.MaskedValue;
import deliberate.internal.mask.Masker;
import deliberate.internal.mask.Placeholders;
import deliberate.internal.pack.MadeFiles;
import deliberate.internal.policy.Arguments;
import deliberate.internal.policy.Judgement;
import deliberate.internal.run.CallScope;
import deliberate.internal.telemetry.HostTelemetry;
import deliberate.internal.value.JavaValues;
import java.util.HashMap;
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
  private Call asRun;
  private Map<String, MaskedValue> restored = Map.of();
  private final ResultNotes resultNotes = new ResultNotes();

  /** The values that were restored for this call, or for one that it is made inside. */
  private Map<String, MaskedValue> hidden;

  private volatile Mask unrecorded = Mask.NOTHING;

  /** What the tool's declared types made of the arguments, where that differs. */
  final @Nullable Map<String, @Nullable Object> coerced;

  final long arrivedNanos;

  /** Set by ShadowStep, before the rules in force are asked. */
  @Nullable ShadowVerdict shadowVerdict;

  // RecordStep's notes, from before the tool to after it.
  @Nullable Intent intent;
  boolean journalFailed;

  /** Set by RulesStep. */
  @Nullable Ruling ruling;

  /** Whether RememberCallStep may have added it to the history as a call that has started. */
  boolean hasStarted;

  /** Whether CountAndRememberStep has done the work of the two steps after it. */
  boolean isCountedAndRemembered;

  MadeFiles madeFiles = MadeFiles.NONE;

  /** The span that MetricsStep has open for the tool. */
  volatile HostTelemetry.@Nullable Span span;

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
    asRun = call;
    hidden = scope.inside() == null ? Map.of() : scope.inside().restored();
    fork.call(call.tool(), shown(call.sent().recorded()), call.id()).deliberation(deliberation);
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
      fork.judgedArguments(Objects.requireNonNull(Json.asObject(shown(coerced))));
    }
  }

  /** The call as it came, with its placeholders. */
  public Call call() {
    return call;
  }

  /** The call as the rules judge it and the tool gets it, with masked values restored. */
  public Call asRun() {
    return asRun;
  }

  public boolean isRestored() {
    return !restored.isEmpty();
  }

  /** The restored values that no record of this call, or of one inside it, may show. */
  public Map<String, MaskedValue> hiddenValues() {
    return hidden;
  }

  /** For a call that came without the id that the model gave it. */
  public void setCallId(@Nullable String id) {
    fork.call(call.tool(), shown(call.sent().recorded()), id);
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

  /** Null if it was refused before the rules were asked. */
  @Nullable Verdict verdict() {
    return judgement == null ? null : judgement.verdict();
  }

  void judged(Judgement latest, boolean enforced) {
    // A rule's reason may quote an argument.
    judgement = hidden.isEmpty() ? latest : latest.withReasons(hider()::text);
    fork.judgement(judgement, policy.text(), enforced);
    if (shadowVerdict != null) {
      fork.section("shadow", shadowVerdict.json(judgement.verdict(), policy.rules()));
    }
  }

  void restore(Call withValues, Map<String, MaskedValue> values) {
    asRun = withValues;
    restored = values;
    hidden = new HashMap<>(hidden);
    hidden.putAll(values);
  }

  Map<String, MaskedValue> restoredValues() {
    return restored;
  }

  public boolean hasResultNotes() {
    return resultNotes.json() != null;
  }

  ResultNotes resultNotes() {
    return resultNotes;
  }

  /** For a mask that only observes: the result passes, but its values are not written down. */
  void keepOutOfRecord(Mask mask) {
    unrecorded = unrecorded.plus(mask);
  }

  /** Arguments as a record or an approver may see them. */
  Object shown(Object arguments) {
    return hidden.isEmpty() ? arguments : Objects.requireNonNull(hider().json(arguments));
  }

  Outcome shown(Outcome outcome) {
    String summary = outcome.summary();
    if (summary == null || (hidden.isEmpty() && unrecorded.isEmpty())) {
      return outcome;
    }
    try {
      summary = hider().text(summary);
    } catch (UndecidableException e) {
      summary = "(not recorded, since " + e.getMessage() + ")";
    }
    return new Outcome(outcome.status(), summary, outcome.commit());
  }

  private Masker hider() {
    return new Masker(unrecorded, Placeholders::unnamed, hidden);
  }

  /** Notes its approval, and links its record to that of the hold. */
  void linkTo(Approval found) {
    approval = found;
    recordLinkTo(found);
  }

  /** Names an approval in the record alone, for a call that does not run on it. */
  void recordLinkTo(Approval found) {
    fork.section("human_approval", ApprovalJson.recorded(found));
    if (!found.request().decisionId().equals(fork.id())) {
      fork.parent(found.request().decisionId());
    }
  }
}
