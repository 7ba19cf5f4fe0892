package deliberate.internal.explicit;

import deliberate.api.Approval;
import deliberate.api.Outcome;
import deliberate.api.Verdict;
import deliberate.internal.approval.AdmissionRequest;
import deliberate.internal.approval.HeldCall;
import deliberate.internal.call.Call;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.definition.DefinitionText;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.gate.step.EntryTerms;
import deliberate.internal.gate.step.GatedCall;
import deliberate.internal.journal.format.DecisionType;
import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.limit.RunTotals;
import deliberate.internal.link.DecisionLink;
import deliberate.internal.policy.Arguments;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The gate, journal and approvals, as the decision runtime uses them. */
record EngineDecisions(ApiServices services, Class<?> near) implements DecisionLink {
  private static final String SOURCE = "decision";

  /** Readers tell a fork from an event by its tool. */
  private static final String TOOL = "decision.run";

  @Override
  public String definitions() {
    return DefinitionText.of(services.config().decisions());
  }

  @Override
  public String kindOf(String tool) {
    return services.config().tools().of(tool).kind().name().toLowerCase(Locale.ROOT);
  }

  @Override
  public Asker asker() {
    return asker(services.scopes().here(near));
  }

  @Override
  public Map<String, @Nullable Object> redact(Map<String, @Nullable Object> values) {
    return services.journal().redaction().object(values);
  }

  @Override
  public Recorded write(Choice choice, Outcome outcome) {
    return within(
        choice,
        scope -> {
          Fork fork = scope.fork(services.journal(), SOURCE).type(DecisionType.RECORDED);
          fork.call(TOOL, choice.arguments(), null).deliberation(deliberation(choice));
          describe(fork, choice);
          try {
            scope.log().record(fork, outcome);
          } catch (IOException e) {
            services.unwritable(e);
          }
          return new Recorded(fork.id(), scope.log().currentId());
        });
  }

  @Override
  public Verdict preview(Choice choice, String capability) {
    CallScope scope = on(services.scopes().here(near), choice.asker()).withTask(choice.objective());
    EntryTerms terms = EntryTerms.of(EntryTerms.Kind.CAPABILITY, null);
    Fork unwritten = scope.fork(services.journal(), SOURCE);
    Call call = call(capability, choice);
    return services
        .preview()
        .of(
            new GatedCall(
                call, scope, services.policy().get(), terms, deliberation(choice), unwritten));
  }

  @Override
  public boolean isHalted() {
    return services.preview().haltSwitch().current() != null;
  }

  @Override
  public Approval review(Choice choice, String reason, List<String> choices) {
    Verdict.Hold why = new Verdict.Hold("decision-review", reason, null);
    Call call = call(REVIEW_TOOL, choice);
    return within(
        choice,
        scope -> services.gate().hold(call, scope, why, choices, fork -> describe(fork, choice)));
  }

  @Override
  public boolean use(String approvalId) {
    HeldCall review = services.admissions().storedCall(approvalId);
    if (review != null && review.tool().equals(REVIEW_TOOL)) {
      // A review runs nothing, so no rule or limit is asked: the capability meets those later.
      Verdict allow = new Verdict.Allow(null, null);
      RunTotals totals = services.scopes().process().run().totals();
      var request =
          new AdmissionRequest(
              review, allow, List.of(), totals, null, approvalId, this::heldAgain, Duration.ZERO);
      services.admissions().admit(request);
    }
    Approval after = services.inbox().find(approvalId);
    return after != null && after.state() == Approval.State.USED;
  }

  @Override
  public GateResult call(
      Choice choice,
      String capability,
      @Nullable String approvalId,
      Supplier<@Nullable Object> body) {
    Call call = call(capability, choice);
    EntryTerms terms = EntryTerms.of(EntryTerms.Kind.CAPABILITY, approvalId);
    return within(
        choice,
        scope -> {
          var admission = services.gate().enter(call, scope, terms, fork -> describe(fork, choice));
          if (admission instanceof Admission.Refused refused) {
            return new GateResult(refused.refusal(), null);
          }
          return new GateResult(null, ((AdmittedCall) admission).run(body::get));
        });
  }

  private Approval.Request heldAgain(Verdict.Hold unused) {
    throw new IllegalStateException("a review is never held twice");
  }

  /** Works in this thread's run if that can speak for the asker, else in a run of its own. */
  private <T> T within(Choice choice, Function<CallScope, T> work) {
    CallScope here = on(services.scopes().here(near), choice.asker()).withTask(choice.objective());
    if (asker(here).equals(choice.asker())) {
      return work.apply(here);
    }
    var own = on(services.scopes().start(RunState.Origin.API, choice.objective()), choice.asker());
    try {
      return work.apply(own);
    } finally {
      own.run().end(Outcome.unknown(null));
    }
  }

  private static CallScope on(CallScope scope, Asker asker) {
    return scope.withPrincipal(asker.principal()).withConversation(asker.conversation());
  }

  private static Asker asker(CallScope scope) {
    return new Asker(scope.principal(), scope.conversation());
  }

  private static Call call(String tool, Choice choice) {
    Map<String, @Nullable Object> values = Objects.requireNonNull(choice.arguments());
    var sent = new SentArguments(values, new Arguments.Values(values), deliberation(choice), false);
    return Call.of(SOURCE, tool, null, sent);
  }

  private static Deliberation deliberation(Choice choice) {
    return new Deliberation(
        choice.action(), choice.reasoning(), choice.alternatives(), choice.confidence());
  }

  private static void describe(Fork fork, Choice choice) {
    fork.confidenceKind(choice.confidenceKind()).section("decision", choice.summary());
    if (choice.parentId() != null) {
      fork.parent(choice.parentId());
    }
    if (choice.irreversible()) {
      fork.irreversible(true);
    }
  }
}
