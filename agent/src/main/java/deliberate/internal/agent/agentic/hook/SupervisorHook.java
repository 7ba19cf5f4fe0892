package deliberate.internal.agent.agentic.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.capture.Capture;
import deliberate.internal.value.JavaValues;
import dev.langchain4j.agentic.planner.AgentInstance;
import dev.langchain4j.agentic.supervisor.AgentInvocation;
import java.util.Map;
import java.util.Objects;

/** Reads a supervisor's choice, and takes its deliberation out before the agents can see it. */
public record SupervisorHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) {
    RunningPlan plan = RunningPlan.current();
    if (plan != null && plan.isNew(hooked.self())) {
      take(plan, (AgentInvocation) hooked.self());
    }
  }

  private void take(RunningPlan plan, AgentInvocation choice) {
    Map<String, Object> arguments = Objects.requireNonNullElse(choice.getArguments(), Map.of());
    plan.chosen = services.capture().read(JavaValues.arguments(arguments));
    if (plan.chosen.stripped()) {
      arguments.remove(Capture.PROPERTY);
    }
  }

  /** Asks for a deliberation as one more argument, in the supervisor's list of agents. */
  public record Card(AdapterServices services) implements Hook {
    private static final String END = "]}";
    private static final String ARGUMENT =
        Capture.PROPERTY
            + ": {reasoning: String, alternatives: [{action: String, rejected_reason: String}],"
            + " confidence: double}";

    @Override
    public void enter(HookedCall hooked) {
      if (services.capture().covers(hooked.get(AgentInstance.class).name())) {
        hooked.onReturn(card -> withArgument(String.valueOf(card)));
      }
    }

    /** A card reads {@code {'id', 'description', [name: Type, …]}}. */
    private static String withArgument(String card) {
      if (!card.endsWith(END)) {
        return card;
      }
      String start = card.substring(0, card.length() - END.length());
      return start + (start.endsWith("[") ? "" : ", ") + ARGUMENT + END;
    }
  }
}
