package deliberate.internal.agent.agentic.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.run.CallScope;
import dev.langchain4j.agentic.internal.PlannerExecutor;
import dev.langchain4j.agentic.supervisor.SupervisorPlanner;
import dev.langchain4j.model.chat.ChatModel;

/** Notes whose work a planner's loop is, on the thread that starts it. */
public record PlanHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    Object planner = hooked.field("planner");
    CallScope scope = services.scopes().here(PlanHook.class);
    if (planner instanceof SupervisorPlanner
        && PrivateMembers.field(SupervisorPlanner.class, "chatModel").get(planner)
            instanceof ChatModel model
        && model.defaultRequestParameters() != null) {
      scope = scope.withModel(model.defaultRequestParameters().modelName());
    }
    RunningPlan plan = new RunningPlan(scope, planner instanceof SupervisorPlanner);
    RunningPlan.BY_LOOP.put(hooked.self(), plan);
    plan.enter(services, hooked);
  }

  /** Carries that to the thread of a parallel branch, or of a retry. */
  public record Branch(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      RunningPlan plan = RunningPlan.BY_LOOP.get(hooked.find(PlannerExecutor.class));
      if (plan != null) {
        plan.enter(services, hooked);
      }
    }
  }
}
