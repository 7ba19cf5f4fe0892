package deliberate.internal.agent.koog;

import static deliberate.internal.agent.weave.HookPoint.backstop;
import static deliberate.internal.agent.weave.HookPoint.guard;
import static deliberate.internal.agent.weave.HookPoint.observer;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.HookPoint;
import deliberate.internal.agent.weave.SupportedVersions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Where Koog 1 is hooked. */
public final class Koog {
  private static final String CORE = "ai.koog.agents.core.";
  private static final String AGENT = CORE + "agent.AIAgentBase";
  private static final String SESSION = CORE + "agent.AIAgentRunSessionImpl";
  private static final String SUBGRAPH = CORE + "agent.entity.AIAgentSubgraphBase";
  private static final String MISSING =
      CORE + "agent.config.MissingToolsConversionStrategy$Missing";
  private static final String ENVIRONMENT = CORE + "environment.GenericAgentEnvironment";
  private static final String EXECUTOR = CORE + "feature.ContextualPromptExecutor";
  private static final String SUBTASKS = "ai.koog.agents.ext.agent.AIAgentSubgraphExtKt";
  private static final String BLOCKING = "ai.koog.utils.concurrency.ReentrantCoroutineUtilsKt";
  private static final String OPENAI_SCHEMAS =
      "ai.koog.prompt.executor.clients.openai.base.OpenAICompatibleToolDescriptorSchemaGenerator";
  private static final String CONTEXT = "(Lkotlin/coroutines/CoroutineContext;";
  private static final String CALL =
      "(Lai/koog/prompt/message/MessagePart$Tool$Call;Lai/koog/agents/core/tools/ToolCallMetadata;";
  private static final String REQUEST =
      "(Lai/koog/prompt/Prompt;Lai/koog/prompt/llm/LLModel;Ljava/util/List;";

  /** Clients that a hand-written loop may ask. An agent's requests are seen whatever its client. */
  private static final List<String> CLIENTS =
      List.of(
          "clients.anthropic.AnthropicLLMClient",
          "clients.bedrock.BedrockLLMClient",
          "clients.google.GoogleLLMClient",
          "clients.openai.OpenAILLMClient",
          "clients.openai.base.AbstractOpenAILLMClient",
          "ollama.client.OllamaClient");

  public static final Framework FRAMEWORK =
      new Framework(
          "koog",
          "deliberate.internal.agent.koog.hook",
          new SupportedVersions("ai.koog:agents-core-jvm", "1.0.0", "1.1.1"),
          Map.of(CORE + "agent.AIAgent", ENVIRONMENT, AGENT, SESSION),
          points(),
          List.of("ai.koog."));

  private Koog() {}

  private static List<HookPoint> points() {
    List<HookPoint> points = new ArrayList<>();
    points.add(guard(ENVIRONMENT, "executeTool", CALL, "KoogDispatchHook"));
    points.add(backstop(CORE + "tools.ToolBase", "execute", "(", "KoogBackstopHook"));
    // Rules read the user, the conversation and the agent, so they cannot work without these.
    points.add(guard(BLOCKING, "runBlockingReentrant", CONTEXT, "BlockingApiHook"));
    points.add(guard(SESSION, "withPreparedPipeline", "(", "KoogAgentHook"));
    points.add(guard(AGENT, "run", "(", "KoogAgentHook$SessionId"));
    points.add(guard(AGENT, "createSession", "(", "KoogAgentHook$SessionId"));
    points.add(guard(SUBGRAPH, "executeWithInnerContext", "(", "SubgraphHook"));
    points.add(observer(SUBTASKS, "executeFinishTool", "(", "SubgraphHook$Finishing"));
    points.add(observer(MISSING, "convertPrompt", "(", "KoogToolSchemas$KeepDecisions"));
    points.add(observer(OPENAI_SCHEMAS, "generate", "(", "KoogToolSchemas$KeepRequired"));
    for (String method : List.of("execute", "executeMultipleChoices", "executeStreaming")) {
      points.add(observer(EXECUTOR, method, REQUEST, "KoogModelHook"));
      for (String client : CLIENTS) {
        points.add(observer("ai.koog.prompt.executor." + client, method, REQUEST, "KoogModelHook"));
      }
    }
    return points;
  }
}
