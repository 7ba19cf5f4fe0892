package deliberate.internal.agent.anthropic.hook;

import com.anthropic.core.RequestOptions;
import com.anthropic.helpers.BetaToolRunner;
import com.anthropic.models.beta.messages.BetaMetadata;
import deliberate.api.Outcome;
import deliberate.api.Principal;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.run.AgentInvocation;
import java.lang.ref.Cleaner;

/** The run of each tool runner. */
final class RunnerRuns {
  private static final WeakIdentityMap<BetaToolRunner, AgentInvocation> RUNS =
      new WeakIdentityMap<>();
  private static final WeakIdentityMap<BetaToolRunner, String> CONVERSATIONS =
      new WeakIdentityMap<>();

  /** An application may stop iterating at any point, and tells nobody. */
  private static final Cleaner ABANDONED = Cleaner.create();

  private RunnerRuns() {}

  static void setConversation(BetaToolRunner runner, String id) {
    CONVERSATIONS.put(runner, id);
  }

  /** The run of the runner whose method this is. The first to ask begins it. */
  static AgentInvocation of(HookedCall hooked, AdapterServices services)
      throws ReflectiveOperationException {
    BetaToolRunner runner = (BetaToolRunner) hooked.self();
    AgentInvocation known = RUNS.get(runner);
    if (known != null) {
      return known;
    }
    AgentInvocation run = services.scopes().invocation(hooked.owner());
    if (run.scope().principal() == null) {
      runner
          .params()
          .metadata()
          .flatMap(BetaMetadata::userId)
          .filter(id -> !id.isBlank())
          .ifPresent(id -> run.learn(scope -> scope.withPrincipal(Principal.of(id))));
    }
    if (run.scope().conversation() == null) {
      var options = (RequestOptions) hooked.field("requestOptions");
      String conversation =
          options
              .openTelemetry()
              .flatMap(telemetry -> telemetry.conversationId())
              .orElse(CONVERSATIONS.get(runner));
      run.learn(scope -> scope.withConversation(conversation));
    }
    RUNS.put(runner, run);
    ABANDONED.register(
        runner, () -> run.end(Outcome.unknown("The tool runner was left before its end")));
    return run;
  }
}
