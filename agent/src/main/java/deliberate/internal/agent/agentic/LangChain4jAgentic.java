package deliberate.internal.agent.agentic;

import static deliberate.internal.agent.weave.HookPoint.guard;
import static deliberate.internal.agent.weave.HookPoint.observer;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.SupportedVersions;
import java.util.List;
import java.util.Map;

/** Where LangChain4j's agentic module is hooked, beside the hook points of LangChain4j itself. */
public final class LangChain4jAgentic {
  private static final String AGENTIC = "dev.langchain4j.agentic.";
  private static final String WORKFLOW = AGENTIC + "internal.PlannerBasedInvocationHandler";
  private static final String LOOP = WORKFLOW + "$PlannerLoop";
  private static final String EXECUTOR = AGENTIC + "internal.AgentExecutor";
  private static final String INVOKER = AGENTIC + "internal.AgentInvoker";
  private static final String SUPERVISOR = AGENTIC + "supervisor.SupervisorPlanner";
  private static final String CHOICE = AGENTIC + "supervisor.AgentInvocation";

  /** Most are guards though they stop no call: without one, rules would miss what agents share. */
  public static final Framework FRAMEWORK =
      new Framework(
          "langchain4j-agentic",
          "deliberate.internal.agent.agentic.hook",
          new SupportedVersions(
              "dev.langchain4j:langchain4j-agentic", "1.11.0-beta19", "1.19.0-beta29"),
          Map.of(
              AGENTIC + "AgenticServices",
              WORKFLOW,
              WORKFLOW,
              LOOP,
              LOOP,
              EXECUTOR,
              SUPERVISOR,
              CHOICE),
          List.of(
              guard(WORKFLOW, "executeAgentMethod", "(", "WorkflowHook"),
              guard(WORKFLOW, "memoryId", "(", "WorkflowHook$Conversation"),
              guard(LOOP, "loop", "()", "PlanHook"),
              guard(EXECUTOR, "internalExecute", "(", "PlanHook$Branch"),
              guard(EXECUTOR, "agentResponse", "(", "AgentDispatchHook"),
              guard(EXECUTOR, "handleAgentFailure", "(", "AgentDispatchHook$Refused"),
              guard(INVOKER, "invoke", "(", "AgentHook"),
              guard(INVOKER, "internalInvoke", "(", "AgentHook$Body"),
              guard(CHOICE, "getAgentName", "()", "SupervisorHook"),
              observer(SUPERVISOR, "toCard", "(", "SupervisorHook$Card")));

  private LangChain4jAgentic() {}
}
