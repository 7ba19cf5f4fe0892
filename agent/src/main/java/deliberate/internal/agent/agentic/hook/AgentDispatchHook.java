package deliberate.internal.agent.agentic.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.Call;
import deliberate.internal.call.RestoredParameters;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.config.CaptureConfig.Style;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.policy.Arguments;
import deliberate.internal.tool.Parameters;
import deliberate.internal.value.JavaValues;
import dev.langchain4j.agentic.agent.AgentInvocationException;
import dev.langchain4j.agentic.internal.AgentExecutor;
import dev.langchain4j.agentic.internal.AgentInvocationArguments;
import dev.langchain4j.agentic.internal.PlannerExecutor;
import dev.langchain4j.agentic.internal.UntypedAgentInvoker;
import dev.langchain4j.agentic.scope.AgentInvocation;
import dev.langchain4j.agentic.scope.AgenticScope;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a plan starts an agent. A supervisor's choice passes the gate here, as a tool call. */
public record AgentDispatchHook(AdapterServices services) implements Hook {
  private static final String SOURCE = "langchain4j-agentic";

  /** Skips the storing of an output, on its way to {@link Refused}. */
  @SuppressWarnings("serial") // it never leaves the executor
  private static final class RefusedCall extends AgentInvocationException {
    final AgentInvocationArguments arguments;

    RefusedCall(String message, AgentInvocationArguments arguments) {
      super(message);
      this.arguments = arguments;
    }
  }

  @Override
  public void enter(HookedCall hooked) {
    AgentInvocationArguments arguments = hooked.get(AgentInvocationArguments.class);
    RunningPlan plan = RunningPlan.BY_LOOP.get(hooked.find(PlannerExecutor.class));
    if (plan == null || !plan.isSupervised) {
      AgentHook.expect(arguments, services.scopes().here(AgentDispatchHook.class), null);
      return;
    }
    AgentExecutor agent = (AgentExecutor) hooked.self();
    Call call = Call.of(SOURCE, agent.name(), null, plan.chosen);
    call = call.judgedAs(received(agent, arguments, plan.chosen));
    var parameters =
        new RestoredParameters(
            agent.arguments().stream().map(parameter -> parameter.name()).toList(),
            arguments.positionalArgs());
    if (!(agent.agentInvoker() instanceof UntypedAgentInvoker)) {
      call = call.restorable(parameters);
    }
    Admission admission =
        services.gate().enter(call.askedIn(Style.INLINE).inHookedLoop(), plan.scope);
    if (admission instanceof Admission.Refused refused) {
      hooked.raise(new RefusedCall(refused.refusal().message(), arguments));
    } else if (admission instanceof AdmittedCall admitted) {
      parameters.handOver();
      admitted.willInvoke(agent.agentInvoker().method().getName(), true);
      AgentHook.expect(arguments, plan.scope, admitted);
    }
  }

  /**
   * The values of the agent's parameters, which may have come from earlier steps. An agent that is
   * handed the workflow's whole state also gets all that the model sent.
   */
  private static Arguments received(
      AgentExecutor agent, AgentInvocationArguments arguments, SentArguments sent) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    if (sent.arguments() instanceof Arguments.Values chosen
        && (agent.agentInvoker() instanceof UntypedAgentInvoker
            || Arrays.stream(arguments.positionalArgs())
                .anyMatch(AgenticScope.class::isInstance))) {
      values.putAll(chosen.values());
    }
    for (var parameter : agent.arguments()) {
      values.put(parameter.name(), arguments.namedArgs().get(parameter.name()));
    }
    Arguments judged = JavaValues.judged(List.copyOf(values.keySet()), values.values().toArray());
    Parameters declared = Parameters.of(agent.arguments().stream().map(one -> one.name()).toList());
    return judged instanceof Arguments.Values read
        ? new Arguments.Values(read.values(), declared)
        : judged;
  }

  /** Tells the supervisor of a refusal, which is neither the agent's output nor its error. */
  public record Refused(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      RefusedCall refused = hooked.find(RefusedCall.class);
      if (refused == null) {
        return;
      }
      AgentExecutor agent = (AgentExecutor) hooked.self();
      var arguments = refused.arguments.namedArgs();
      var told =
          new AgentInvocation(
              agent.type(), agent.name(), agent.agentId(), arguments, refused.getMessage());
      try {
        hooked.get(PlannerExecutor.class).onSubagentInvoked(told);
        hooked.skip(refused.getMessage());
      } catch (RuntimeException ofTheSupervisor) {
        hooked.raise(ofTheSupervisor);
      }
    }
  }
}
