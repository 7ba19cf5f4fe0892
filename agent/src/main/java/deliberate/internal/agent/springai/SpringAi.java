package deliberate.internal.agent.springai;

import static deliberate.internal.agent.weave.HookPoint.Role.GUARD;
import static deliberate.internal.agent.weave.HookPoint.Role.OBSERVER;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.HookPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Where Spring AI 1.1 to 2.0 is hooked. */
public final class SpringAi {
  private static final String AI = "org.springframework.ai.";
  private static final String MANAGER = AI + "model.tool.DefaultToolCallingManager";
  private static final String CAPS = AI + "model.tool.ToolCallLimits";
  private static final String CLIENT = AI + "chat.client.DefaultChatClient$";
  private static final String ADVISOR = AI + "chat.client.advisor.";
  private static final String PROMPT = "(Lorg/springframework/ai/chat/prompt/Prompt;";
  private static final String ANSWER = "Lorg/springframework/ai/chat/model/ChatResponse;)";
  private static final String INPUT =
      "(Ljava/lang/String;Lorg/springframework/ai/chat/model/ToolContext;)";

  /** Spring's own callbacks, which an application's own loop or manager may call. */
  private static final List<String> CALLBACKS =
      List.of(
          "tool.method.MethodToolCallback",
          "tool.function.FunctionToolCallback",
          "mcp.SyncMcpToolCallback",
          "mcp.AsyncMcpToolCallback");

  /** Models that may be called with no ChatClient. One that is not here is guarded all the same. */
  private static final List<String> MODELS =
      List.of(
          "anthropic.AnthropicChatModel",
          "azure.openai.AzureOpenAiChatModel",
          "bedrock.converse.BedrockProxyChatModel",
          "deepseek.DeepSeekChatModel",
          "google.genai.GoogleGenAiChatModel",
          "minimax.MiniMaxChatModel",
          "mistralai.MistralAiChatModel",
          "ollama.OllamaChatModel",
          "openai.OpenAiChatModel",
          "openaisdk.OpenAiSdkChatModel",
          "vertexai.gemini.VertexAiGeminiChatModel",
          "zhipuai.ZhiPuAiChatModel");

  public static final Framework FRAMEWORK =
      new Framework(
          "spring-ai",
          "deliberate.internal.agent.springai.hook",
          "META-INF/maven/org.springframework.ai/spring-ai-model/pom.properties",
          // No tool can be offered without a definition.
          Map.of(AI + "tool.definition.DefaultToolDefinition", MANAGER),
          hookPoints(),
          List.of(AI));

  private SpringAi() {}

  private static List<HookPoint> hookPoints() {
    List<HookPoint> hookPoints = new ArrayList<>();
    hookPoints.add(
        new HookPoint(
            MANAGER, "executeToolCalls", PROMPT + ANSWER, "ToolCallingManagerHook", GUARD));
    hookPoints.add(
        new HookPoint(MANAGER, "resolveToolDefinitions", "(", "ToolDefinitionsHook", OBSERVER));
    hookPoints.add(
        new HookPoint(CAPS, "countPriorToolCalls", "(", "ToolCallLimitHook$Counting", OBSERVER));
    hookPoints.add(
        new HookPoint(CAPS, "check", "(Ljava/lang/String;II)", "ToolCallLimitHook", OBSERVER));
    hookPoints.add(
        new HookPoint(
            CLIENT + "DefaultCallResponseSpec",
            "doGetObservableChatClientResponse",
            "(",
            "ChatClientHook",
            OBSERVER));
    hookPoints.add(
        new HookPoint(
            CLIENT + "DefaultStreamResponseSpec",
            "doGetObservableFluxChatResponse",
            "(",
            "ChatClientHook$Streaming",
            OBSERVER));
    hookPoints.add(
        new HookPoint(
            ADVISOR + "ChatModelCallAdvisor", "adviseCall", "(", "AdvisedRequestHook", OBSERVER));
    hookPoints.add(
        new HookPoint(
            ADVISOR + "ChatModelStreamAdvisor",
            "adviseStream",
            "(",
            "AdvisedRequestHook$Streaming",
            OBSERVER));
    hookPoints.add(
        new HookPoint(
            ADVISOR + "api.BaseAdvisor", "adviseCall", "(", "SpringAiRetrievalHook", OBSERVER));
    hookPoints.add(
        new HookPoint(
            ADVISOR + "api.BaseAdvisor",
            "adviseStream",
            "(",
            "SpringAiRetrievalHook$Streaming",
            OBSERVER));
    for (String callback : CALLBACKS) {
      hookPoints.add(new HookPoint(AI + callback, "call", INPUT, "ToolCallbackHook", GUARD));
    }
    for (String model : MODELS) {
      hookPoints.add(new HookPoint(AI + model, "call", PROMPT, "SpringAiModelHook", OBSERVER));
      hookPoints.add(
          new HookPoint(AI + model, "stream", PROMPT, "SpringAiModelHook$Streaming", OBSERVER));
    }
    return hookPoints;
  }
}
