package deliberate.internal.agent.adk;

import static deliberate.internal.agent.weave.HookPoint.backstop;
import static deliberate.internal.agent.weave.HookPoint.guard;
import static deliberate.internal.agent.weave.HookPoint.observer;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.SupportedVersions;
import java.util.List;
import java.util.Map;

/** Where Google's Agent Development Kit is hooked. */
public final class GoogleAdk {
  private static final String ADK = "com.google.adk.";
  private static final String RUNNER = ADK + "runner.Runner";
  private static final String PLUGINS = ADK + "plugins.PluginManager";
  private static final String AGENT = ADK + "agents.BaseAgent";
  private static final String FLOW = ADK + "flows.llmflows.BaseLlmFlow";
  private static final String FUNCTIONS = ADK + "flows.llmflows.Functions";
  private static final String TOOL = ADK + "tools.BaseTool";
  private static final String FUNCTION_TOOL = ADK + "tools.FunctionTool";
  private static final String EXECUTOR = ADK + "codeexecutors.BaseCodeExecutor";
  private static final String LLM = ADK + "models.BaseLlm";

  private static final String CONTEXT = "(Lcom/google/adk/agents/InvocationContext;";
  private static final String ARGUMENTS = "(Ljava/util/Map;Lcom/google/adk/tools/ToolContext;";
  private static final String REQUEST = "(Lcom/google/adk/models/LlmRequest;";
  private static final String MESSAGE =
      "(Ljava/lang/String;Ljava/lang/String;Lcom/google/genai/types/Content;"
          + "Lcom/google/adk/agents/RunConfig;Ljava/util/Map;";

  public static final Framework FRAMEWORK =
      new Framework(
          "google-adk",
          "deliberate.internal.agent.adk.hook",
          new SupportedVersions("com.google.adk:google-adk", "1.6.0", "1.8.0"),
          Map.of(TOOL, FUNCTIONS),
          List.of(
              observer(RUNNER, "runAsync", MESSAGE, "AdkRunnerHook"),
              observer(RUNNER, "runLive", "(", "AdkRunnerHook$Live"),
              observer(PLUGINS, "onUserMessageCallback", CONTEXT, "AdkRunnerHook$Delivery"),
              observer(AGENT, "runAsync", CONTEXT, "AdkAgentHook"),
              observer(AGENT, "runLive", CONTEXT, "AdkAgentHook"),
              observer(FLOW, "handleBeforeModelCallback", CONTEXT, "FlowRequestHook"),
              observer(FLOW, "postprocess", CONTEXT, "FlowAnswerHook"),
              observer(FUNCTIONS, "maybeInvokeBeforeToolCall", CONTEXT, "BeforeToolHook"),
              guard(FUNCTIONS, "callTool", "(Lcom/google/adk/tools/BaseTool;", "AdkDispatchHook"),
              guard(FUNCTION_TOOL, "callLive", ARGUMENTS, "StreamingToolHook"),
              observer(FUNCTION_TOOL, "call", ARGUMENTS, "BaseToolHook$Failure"),
              backstop(TOOL, "runAsync", ARGUMENTS + ")", "BaseToolHook"),
              backstop(EXECUTOR, "executeCode", CONTEXT, "CodeExecutorHook"),
              backstop(LLM, "generateContent", REQUEST, "BaseLlmHook"),
              backstop(LLM, "connect", REQUEST, "BaseLlmHook$Live")),
          List.of(ADK));

  private GoogleAdk() {}
}
