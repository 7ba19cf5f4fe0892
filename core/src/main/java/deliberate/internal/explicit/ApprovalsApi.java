package deliberate.internal.explicit;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Approvals;
import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.api.Registration;
import deliberate.api.ToolCall;
import deliberate.api.Verdict;
import deliberate.internal.approval.ApprovalMessages;
import deliberate.internal.approval.HeldCall;
import deliberate.internal.call.Call;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.gate.step.EntryTerms;
import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.json.Json;
import deliberate.internal.policy.Arguments;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import deliberate.internal.thread.PeriodicTask;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@link Approvals}, for one application. */
final class ApprovalsApi implements Approvals {
  private static final String SOURCE = "resume";

  private final ExplicitApi api;
  private final ApiServices services;

  ApprovalsApi(ExplicitApi api) {
    this.api = api;
    this.services = api.services();
  }

  @Override
  public List<Approval> pending() {
    return services.inbox().pending();
  }

  @Override
  public Optional<Approval> find(String id) {
    return Optional.ofNullable(services.inbox().find(id));
  }

  @Override
  public Approval answer(String id, Answer answer) {
    return services.inbox().answer(id, answer);
  }

  @Override
  public Approval hold(ToolCall call, Verdict.Hold why, List<String> choices) {
    Call held = api.translate(call);
    return services.gate().hold(held, services.scopes().here(api.near()), why, choices, fork -> {});
  }

  @Override
  public <T extends @Nullable Object, E extends Exception> T resume(String id, Resumer<T, E> body)
      throws E {
    HeldCall stored = services.admissions().storedCall(id);
    Approval approval =
        find(id).orElseThrow(() -> new IllegalArgumentException("there is no approval " + id));
    if (stored == null || approval.state() != Approval.State.APPROVED) {
      throw ApprovalMessages.refusal(approval).toException();
    }
    Map<String, @Nullable Object> sent = Json.asObject(stored.arguments());
    Map<String, @Nullable Object> received = stored.judged() == null ? sent : stored.judged();
    if (received == null) {
      String message = stored.tool() + " cannot be resumed: its arguments are not a JSON object";
      throw new Refusal(Refusal.Kind.DENIED, stored.tool(), message, null, approval.id())
          .toException();
    }
    Arguments judged = new Arguments.Values(received, stored.declared());
    var arguments =
        new SentArguments(stored.arguments(), judged, deliberation(approval.request()), false);
    Call call = Call.of(SOURCE, stored.tool(), null, arguments).restorable();
    CallScope fresh = services.scopes().start(RunState.Origin.API, approval.request().task());
    fresh.run().setResumes(approval.request().runId());
    var scope = fresh.withPrincipal(stored.principal()).withConversation(stored.conversation());
    EntryTerms terms = EntryTerms.of(EntryTerms.Kind.RESUMED, approval.id());
    Admission admission = services.gate().enter(call, scope, terms, fork -> {});
    if (admission instanceof Admission.Refused refused) {
      scope.run().end(Outcome.blocked(refused.refusal().message()));
      throw refused.refusal().toException();
    }
    try {
      AdmittedCall admitted = admission.orThrow();
      var restored = (Arguments.Values) admitted.asRun(call).judged();
      T result = admitted.run(() -> body.run(approval, restored.values()));
      scope.run().end(Outcome.success(null));
      return result;
    } catch (Throwable thrown) {
      scope.run().end(ToolResult.failure(thrown).outcome());
      throw thrown;
    }
  }

  @Override
  public Registration onApproved(String tool, Resumer<?, ?> body) {
    var resumer = new ApprovedCallResumer(services, this, tool, Objects.requireNonNull(body));
    PeriodicTask task = services.background().repeat("resume approved calls", 250, 0, resumer);
    return () -> services.background().cancel(task);
  }

  @Override
  public Registration onHold(Handler handler) {
    return services.waits().addHandler(Objects.requireNonNull(handler));
  }

  private static @Nullable Deliberation deliberation(Approval.Request request) {
    return request.reasoning().isBlank()
        ? null
        : new Deliberation(null, request.reasoning(), request.alternatives(), request.confidence());
  }
}
