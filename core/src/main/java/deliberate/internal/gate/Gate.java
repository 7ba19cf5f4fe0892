package deliberate.internal.gate;

import deliberate.api.Approval;
import deliberate.api.Approvals;
import deliberate.api.Refusal;
import deliberate.api.Registration;
import deliberate.api.Rule;
import deliberate.api.Verdict;
import deliberate.internal.approval.AdmissionControl;
import deliberate.internal.approval.ApprovalEvents;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.approval.ToolsWithOpenApprovals;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.DeliberationPrompts;
import deliberate.internal.config.CaptureConfig;
import deliberate.internal.config.Config;
import deliberate.internal.halt.HaltSwitch;
import deliberate.internal.history.ConversationMemory;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.format.DecisionType;
import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.journal.shipping.RunShipper;
import deliberate.internal.notice.Notices;
import deliberate.internal.policy.ConversationHistory;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.PolicyInput;
import deliberate.internal.redaction.Redactor;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.CallScopes;
import deliberate.internal.run.ExpectedCall;
import deliberate.internal.run.RunningCall;
import deliberate.internal.tool.ToolsConfig;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a call runs: halt, policy, deliberation, approval and limits, then the intent.
 */
public final class Gate {
  /** The parts that work on the store. */
  public record Shared(
      HaltSwitch halt,
      ToolsWithOpenApprovals heldTools,
      AdmissionControl admitter,
      ApprovalInbox desk,
      ApprovalEvents events,
      @Nullable RunShipper shipper) {}

  private static final String BY_NAME_RULE = "capability";

  final Config config;
  final Journal journal;
  final CallScopes scopes;
  final ConversationMemory memory;
  final Shared shared;
  final Redactor redactor;
  final Notices notices;
  final GateMetrics meters;
  final FuturePoller futures = new FuturePoller();

  private final Clock clock;
  private final Capture capture;
  private final ConfigWarnings lookout;
  private final JavaRules javaRules = new JavaRules();
  private final Clearance clearance = new Clearance(this);

  public Gate(
      Config config,
      Clock clock,
      Journal journal,
      CallScopes scopes,
      ConversationMemory memory,
      Shared shared,
      Redactor redactor,
      Notices notices) {
    this.config = config;
    this.clock = clock;
    this.journal = journal;
    this.scopes = scopes;
    this.memory = memory;
    this.shared = shared;
    this.redactor = redactor;
    this.notices = notices;
    this.meters = new GateMetrics(shared, redactor);
    this.lookout = new ConfigWarnings(config, notices);
    this.capture = new Capture(config.capture());
  }

  /** Never throws: a fault of ours is a refusal, or a warning where nothing is being enforced. */
  public Admission enter(Call call, CallScope scope) {
    return enter(call, scope, config.approvals().waitFor());
  }

  /** The same, but a held call waits this long for its answer. With zero it is told at once. */
  public Admission enter(Call call, CallScope scope, Duration patience) {
    return enter(call, scope, patience, null);
  }

  /** The same, but the wait also ends once {@code stillWanted} says no. It is asked only then. */
  public Admission enter(
      Call call, CallScope scope, Duration patience, @Nullable BooleanSupplier stillWanted) {
    try {
      RunningCall inner = sameCall(call, scope);
      if (inner != null) {
        return new AdmittedCall(this, scope.within(inner), null);
      }
      Attempt attempt = bind(call, scope);
      attempt.patience = patience;
      attempt.stillWanted = stillWanted;
      return decide(attempt);
    } catch (RuntimeException | StackOverflowError | LinkageError fault) {
      return onFault(call.tool(), scope, fault);
    }
  }

  /** Lets a stored call through on this approval only. */
  public Admission resume(Call call, CallScope scope, String approvalId) {
    Attempt attempt = new Attempt(this, call, scope, call.sent().deliberation());
    attempt.approvalId = approvalId;
    attempt.resumed = true;
    return decide(attempt);
  }

  /** Holds a call whatever the rules say. */
  public Approval hold(Call call, CallScope scope, Verdict.Hold why, List<String> choices) {
    return clearance.hold(bind(call, scope), why, choices);
  }

  /** The same, for a caller that has more to put in the record. */
  public Approval hold(
      Call call, CallScope scope, Verdict.Hold why, List<String> choices, Consumer<Fork> describe) {
    Attempt attempt = bind(call, scope);
    describe.accept(attempt.fork);
    return clearance.hold(attempt, why, choices);
  }

  /**
   * For a call that needs a rule in its own name, in every mode: the default is not enough.
   *
   * @param approvalId set if it may run on this approval only
   */
  public Admission enterByName(
      Call call, CallScope scope, @Nullable String approvalId, Consumer<Fork> describe) {
    Attempt attempt = new Attempt(this, call, scope, call.sent().deliberation());
    attempt.approvalId = approvalId;
    describe.accept(attempt.fork);
    if (config.policy().grants(question(call, scope, attempt.fork.at()))) {
      return decide(attempt);
    }
    Judgement judgement = judge(call, scope);
    if (!(judgement.verdict() instanceof Verdict.Deny) || judgement.verdict().rule() == null) {
      String reason = "no rule allows it by name; add {tool: " + call.tool() + ", effect: allow}";
      judgement =
          new Judgement(new Verdict.Deny(BY_NAME_RULE, reason), List.of(), List.of(), false);
    }
    attempt.fork.judgement(judgement, true);
    return attempt.deny(judgement.verdict());
  }

  public Registration addHandler(Approvals.Handler handler) {
    return clearance.addHandler(handler);
  }

  /** For a hook that could not even translate a call. */
  public Admission onFault(String tool, CallScope scope, Throwable fault) {
    String cause = redactor.begin().text(fault.toString());
    notices.warnOnce(
        "gate " + fault.getClass(), "a call could not be judged or recorded: " + cause);
    return stopsUnjudgedCalls()
        ? stopped(tool, "it could not be judged: " + cause)
        : new AdmittedCall(this, scope, null);
  }

  /** What the rules say, with no effect. */
  public Judgement judge(Call call, CallScope scope) {
    return judge(call, scope, clock.instant());
  }

  private Judgement judge(Call call, CallScope scope, Instant now) {
    return javaRules.tighten(config.policy().judge(question(call, scope, now)), call, scope);
  }

  private PolicyInput question(Call call, CallScope scope, Instant now) {
    ConversationHistory past = memory.of(scope);
    ConversationHistory texts = scope.inside() == null ? past : memory.of(scope.outermost());
    return new PolicyInput(call.tool(), call.judged(), scope.principal(), now, past, texts);
  }

  public Registration addRule(Rule rule) {
    return javaRules.add(rule);
  }

  /** Whether a fault of ours must stop a tool. */
  public boolean failsClosed() {
    return config.failsClosed() || (enforces() && !javaRules.isEmpty());
  }

  /** Whether a call that could not be judged must be stopped: by the policy, or by a halt. */
  public boolean stopsUnjudgedCalls() {
    return failsClosed() || shared.halt().current() != null;
  }

  public ToolsConfig tools() {
    return config.tools();
  }

  public Capture capture() {
    return capture;
  }

  /** How long a held call waits for its answer, unless its adapter says otherwise. */
  public Duration approvalWait() {
    return config.approvals().waitFor();
  }

  boolean enforces() {
    return config.mode() == Config.Mode.ENFORCE;
  }

  static Admission.Refused stopped(String tool, String cause) {
    String message = tool + " was not run, because " + cause;
    return new Admission.Refused(new Refusal(Refusal.Kind.DENIED, tool, message, null, null));
  }

  /** The next crossing, if this is a call that has passed already and is one layer further in. */
  private @Nullable RunningCall sameCall(Call call, CallScope scope) {
    RunningCall outer = scope.inside();
    if (outer == null) {
      return null;
    }
    boolean same =
        outer.isCallOf(call.tool(), call.judged())
            // A method may be guarded under another name, and rules for that name still count.
            || (outer.invokes(call.method())
                && (outer.wasJudgedAs(call.tool()) || addsNothing(judge(call, scope))));
    return same ? outer.handOn(call.layer(), call.tool(), call.judged()) : null;
  }

  private static boolean addsNothing(Judgement judgement) {
    return judgement.verdict() instanceof Verdict.Allow
        && judgement.charges().isEmpty()
        && judgement.observed().isEmpty();
  }

  Admission decide(Attempt attempt) {
    Call call = attempt.call;
    lookout.see(call.tool(), attempt.scope.principal());
    HaltSwitch.Halt halt = shared.halt().current();
    if (halt != null) {
      return attempt.halted(halt);
    }
    Judgement judgement = judge(call, attempt.scope, attempt.fork.at());
    attempt.fork.judgement(judgement, enforces());
    if (enforces() && judgement.verdict() instanceof Verdict.Deny) {
      return attempt.deny(judgement.verdict());
    }
    if (attempt.deliberation == null && needsDeliberation(call, attempt.scope)) {
      attempt.fork.deliberatedFirst(false);
      if (enforces() && capture.isStrict() && attempt.approvalId == null) {
        attempt.fork.type(DecisionType.DELIBERATION_REQUIRED);
        String retry =
            DeliberationPrompts.retry(
                call.style() == null ? capture.style() : call.style(), call.tool());
        return attempt.refuse(Refusal.Kind.DELIBERATION_REQUIRED, retry, null, null);
      }
      attempt.fork.type(DecisionType.UNTRACKED_EXECUTION);
    }
    return clearance.clear(attempt, judgement);
  }

  /** Joins a call to what announced it, if anything did. */
  private Attempt bind(Call call, CallScope scope) {
    Deliberation inline = call.sent().deliberation();
    ExpectedCall expected;
    do {
      expected =
          inline != null
              ? null
              : scope.run().expectations().take(call.tool(), call.id(), call.judged(), scope);
      // One that is already written as unknown serves no call.
    } while (expected != null && expected.intent() != null && !expected.intent().withdraw());
    if (expected == null) {
      return new Attempt(this, call, scope, inline);
    }
    CallScope announced = expected.scope();
    CallScope known = scope.withTask(announced.task()).withModel(announced.model());
    // A hand-written loop's model is asked inline, whatever the configured style.
    Call asked = expected.arguments() == null ? call : call.askedIn(CaptureConfig.Style.INLINE);
    Attempt attempt = new Attempt(this, asked, known, expected.deliberation());
    if (call.id() == null) {
      attempt.fork.call(call.tool(), call.sent().recorded(), expected.callId());
    }
    return attempt;
  }

  /** A model cannot explain a method that it never sees; the tool around it has been explained. */
  private boolean needsDeliberation(Call call, CallScope scope) {
    RunningCall outer = scope.inside();
    return capture.covers(call.tool())
        && !(call.method() != null && outer != null && outer.deliberated());
  }
}
