package deliberate.internal.gate;

import deliberate.api.Approval;
import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.api.Verdict;
import deliberate.internal.activepolicy.ActivePolicy;
import deliberate.internal.activepolicy.PolicySnapshot;
import deliberate.internal.call.Call;
import deliberate.internal.capture.Capture;
import deliberate.internal.config.CaptureConfig;
import deliberate.internal.config.Config;
import deliberate.internal.config.EventType;
import deliberate.internal.event.EventSinks;
import deliberate.internal.gate.step.EntryTerms;
import deliberate.internal.gate.step.GatedCall;
import deliberate.internal.gate.step.HaltStep;
import deliberate.internal.gate.step.Refusals;
import deliberate.internal.gate.step.Step;
import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.pin.ToolPins;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.PolicyInput;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.CallScopes;
import deliberate.internal.run.ExpectedCall;
import deliberate.internal.run.RunningCall;
import deliberate.internal.thread.FullHeap;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where every way in brings its calls. It takes each through the {@link Steps}, once. */
public final class Gate {
  private final ActivePolicy policy;
  private final CallScopes scopes;
  private final GateParts parts;
  private final Pipeline pipeline;
  private final PendingResults pending;
  private final RetrievedDocuments documents;

  public Gate(ActivePolicy policy, CallScopes scopes, GateParts parts, PendingResults pending) {
    this(policy, scopes, parts, pending, Steps.of(parts));
  }

  Gate(
      ActivePolicy policy,
      CallScopes scopes,
      GateParts parts,
      PendingResults pending,
      List<Step> steps) {
    this.policy = policy;
    this.scopes = scopes;
    this.parts = parts;
    this.pending = pending;
    documents = new RetrievedDocuments(policy, parts);
    pipeline = new Pipeline(steps, parts.warnings());
  }

  /** Never throws: a fault of ours is a refusal, or a warning where nothing is being enforced. */
  public Admission enter(Call call, CallScope scope) {
    return enter(call, scope, approvalWait(), null);
  }

  /** The same, but a held call waits this long, or until {@code stillWanted} says no. */
  public Admission enter(
      Call call, CallScope scope, Duration patience, @Nullable BooleanSupplier stillWanted) {
    PolicySnapshot snapshot = policy.get();
    try {
      RunningCall inner = sameCallOneLayerIn(call, scope, snapshot);
      if (inner != null) {
        return AdmittedCall.unrecorded(scopes, scope.within(inner));
      }
      var terms = new EntryTerms(EntryTerms.Kind.ORDINARY, patience, stillWanted, null);
      return pass(withAnnouncement(call, scope, snapshot, terms));
    } catch (RuntimeException | StackOverflowError | LinkageError fault) {
      return onFault(call.tool(), scope, snapshot, fault);
    }
  }

  /** For a call that brings its own reasons and terms, and may have more for its record. */
  public Admission enter(Call call, CallScope scope, EntryTerms terms, Consumer<Fork> describe) {
    GatedCall gated = begin(call, scope, policy.get(), terms, call.sent().deliberation());
    describe.accept(gated.fork());
    return pass(gated);
  }

  /**
   * Holds a call whatever the rules say.
   *
   * @throws deliberate.api.CallRefusedException if it cannot be held
   */
  public Approval hold(
      Call call, CallScope scope, Verdict.Hold why, List<String> choices, Consumer<Fork> describe) {
    GatedCall gated =
        withAnnouncement(call, scope, policy.get(), EntryTerms.of(EntryTerms.Kind.ORDINARY, null));
    describe.accept(gated.fork());
    Refusal told = pipeline.refused(gated, parts.approvals().hold(gated, why, choices));
    if (told.approvalId() == null) {
      pipeline.ended(gated, Outcome.blocked(told.message()));
      throw told.toException();
    }
    return Objects.requireNonNull(gated.approval());
  }

  /** For an adapter that could not even translate a call. */
  public Admission onFault(String tool, CallScope scope, Throwable fault) {
    parts.reconciliation().accountFor(tool, null, scope);
    return onFault(tool, scope, policy.get(), fault);
  }

  /** What the rules say, with no effect. */
  public Judgement judge(Call call, CallScope scope) {
    return judge(call, scope, policy.get());
  }

  /** Whether the rules would neither stop, count nor note this call. */
  public boolean wouldSimplyAllow(Call call, CallScope scope) {
    return addsNothing(judge(call, scope));
  }

  /**
   * Whether some results are masked or withheld, so that one which cannot be checked must not pass.
   */
  public boolean guardsResults() {
    PolicySnapshot snapshot = policy.get();
    return snapshot.enforces() && snapshot.rules().results().enforcesAny();
  }

  /** Whether a fault of ours must stop a tool. */
  public boolean failsClosed() {
    return policy.get().failsClosed();
  }

  /** Whether a call that could not be judged must be stopped: by the policy, or by a halt. */
  public boolean stopsUnjudgedCalls() {
    return stopsUnjudgedCalls(policy.get());
  }

  private boolean stopsUnjudgedCalls(PolicySnapshot snapshot) {
    return snapshot.failsClosed()
        || parts.haltSwitch().current() != null
        // Such a call's tool or user may be the one that is halted.
        || !parts.haltSwitch().narrow().isEmpty();
  }

  /** The config of the policy in force. */
  public Config config() {
    return policy.get().config();
  }

  /** For a call that passed earlier, and is about to go on. */
  public boolean isHalted(Call call, CallScope scope) {
    return parts.haltSwitch().current() != null
        || HaltStep.narrowHaltOf(parts.haltSwitch(), call, scope) != null;
  }

  public RetrievedDocuments documents() {
    return documents;
  }

  public ToolPins pins() {
    return parts.pins();
  }

  public Capture capture() {
    return policy.get().capture();
  }

  /** How long a held call waits for its answer, unless its adapter says otherwise. */
  public Duration approvalWait() {
    return config().approvals().waitFor();
  }

  GateParts parts() {
    return parts;
  }

  /** Takes a call down the steps. If it is held, and answered in time, it goes down them again. */
  private Admission pass(GatedCall call) {
    pending.catchUp(call.scope());
    Refusal refusal = pipeline.before(call);
    if (refusal == null) {
      return admit(call);
    }
    Approval approval = call.approval();
    if (call.terms().kind() == EntryTerms.Kind.RESUMED
        && approval != null
        && approval.state() == Approval.State.USED
        && refusal.approvalId() != null) {
      // The replica that resumed it first has the call's one fork.
      return new Admission.Refused(refusal);
    }
    Refusal told = pipeline.refused(call, refusal);
    if (approval != null
        && call.isHeld()
        && call.terms().approvalId() == null
        && told.approvalId() != null
        && parts.approvals().waits().awaitAnswer(approval, call.terms())) {
      return pass(again(call, approval));
    }
    pipeline.ended(call, Outcome.blocked(told.message()));
    return new Admission.Refused(told);
  }

  private AdmittedCall admit(GatedCall call) {
    Call made = call.asRun();
    boolean deliberated = call.deliberation() != null;
    String id = call.fork().id();
    CallScope caller = call.scope().outermost();
    var running =
        new RunningCall(id, made.tool(), made.judged(), deliberated, made.layer(), caller, null);
    running.setRestored(call.hiddenValues());
    var results = new ResultPath(call, pipeline, pending);
    return new AdmittedCall(scopes, call.scope().within(running), results);
  }

  /** A held call back at the gate now that it has its answer, under the same policy. */
  private GatedCall again(GatedCall held, Approval answered) {
    EntryTerms terms = EntryTerms.of(EntryTerms.Kind.ORDINARY, answered.id());
    GatedCall next = begin(held.call(), held.scope(), held.policy(), terms, held.deliberation());
    next.fork().parent(answered.request().decisionId());
    return next;
  }

  /** Joins a call to the deliberation or model's answer that announced it, if one did. */
  private GatedCall withAnnouncement(
      Call call, CallScope scope, PolicySnapshot snapshot, EntryTerms terms) {
    parts.reconciliation().accountFor(call.tool(), call.id(), scope);
    Deliberation inline = call.sent().deliberation();
    ExpectedCall expected = inline == null ? AnnouncedCalls.take(call, scope) : null;
    if (expected == null) {
      return begin(call, scope, snapshot, terms, inline);
    }
    CallScope known = scope.withTask(expected.scope().task()).withModel(expected.scope().model());
    // A hand-written loop's model is asked inline, whatever the configured style.
    Call asked = expected.arguments() == null ? call : call.askedIn(CaptureConfig.Style.INLINE);
    GatedCall gated = begin(asked, known, snapshot, terms, expected.deliberation());
    if (call.id() == null) {
      gated.setCallId(expected.callId());
    }
    return gated;
  }

  private GatedCall begin(
      Call call,
      CallScope scope,
      PolicySnapshot snapshot,
      EntryTerms terms,
      @Nullable Deliberation deliberation) {
    Fork fork = scope.fork(parts.journal(), call.source());
    return new GatedCall(call, scope, snapshot, terms, deliberation, fork);
  }

  /** Null unless this call has passed already, and has now reached a hook further in. */
  private @Nullable RunningCall sameCallOneLayerIn(
      Call call, CallScope scope, PolicySnapshot snapshot) {
    RunningCall outer = scope.inside();
    // The outer layer may not have known that the tool is an MCP server's.
    if (outer == null || (call.mcp() != null && pins().stops(call.mcp(), call.nameOnServer()))) {
      return null;
    }
    // The outer layer may have known it by a name that is not halted.
    if (HaltStep.narrowHaltOf(parts.haltSwitch(), call, scope) != null) {
      return null;
    }
    boolean same =
        outer.isCallOf(call.tool(), call.judged())
            // A method may be guarded under another name, and rules for that name still count.
            || (outer.invokes(call.method())
                && (outer.wasJudgedAs(call.tool()) || addsNothing(judge(call, scope, snapshot)))
                && !(call.source().equals("method")
                    && snapshot.rules().results().namesOnly(call.tool(), outer.tool())));
    return same ? outer.handOn(call.layer(), call.tool(), call.judged()) : null;
  }

  private Judgement judge(Call call, CallScope scope, PolicySnapshot snapshot) {
    pending.catchUp(scope);
    PolicyInput input = parts.memory().input(snapshot.rules(), call, scope, parts.journal().now());
    return snapshot.judge(input, scope.conversation());
  }

  private static boolean addsNothing(Judgement judgement) {
    return judgement.verdict() instanceof Verdict.Allow
        && judgement.charges().isEmpty()
        && judgement.observed().isEmpty();
  }

  private Admission onFault(
      String tool, CallScope scope, PolicySnapshot snapshot, Throwable fault) {
    String cause = parts.journal().redaction().text(FullHeap.describe(fault));
    String warning = "a call could not be judged or recorded: " + cause;
    parts.notices().warnOnce("gate " + fault.getClass(), warning);
    if (!stopsUnjudgedCalls(snapshot)) {
      return AdmittedCall.unrecorded(scopes, scope);
    }
    Refusal refusal = Refusals.because(tool, "it could not be judged: " + cause);
    EventSinks events = parts.events();
    if (events != null) {
      Fork call = scope.fork(parts.journal(), "gate").call(tool, null, null);
      events.publish(
          EventType.CALL_DENIED, call, scope.log().currentId(), "message", refusal.message());
    }
    return new Admission.Refused(refusal);
  }
}
