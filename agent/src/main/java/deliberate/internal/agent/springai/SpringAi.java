package deliberate.internal.agent.springai;

import static deliberate.internal.agent.weave.HookPoint.guard;
import static deliberate.internal.agent.weave.HookPoint.observer;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.HookPoint;
import deliberate.internal.agent.weave.SupportedVersions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Where Spring AI 1.1 to 2.0 is hooked. */
public final class SpringAi {
  private static final String AI = "org.springframework.ai.";
  private static final String MANAGER = AI + "model.tool.DefaultToolCallingManager";
  private static final String CAPS = AI + "model.tool.ToolCallLimits";
  private static final String CLIENT = AI + "chat.client.DefaultChatClient$";
  private static final String CALL_SPEC = CLIENT + "DefaultCallResponseSpec";
  private static final String STREAM_SPEC = CLIENT + "DefaultStreamResponseSpec";
  private static final String ANY_ADVISOR = AI + "chat.client.advisor.api.BaseAdvisor";
  private static final String CALL_ADVISOR = AI + "chat.client.advisor.ChatModelCallAdvisor";
  private static final String STREAM_ADVISOR = AI + "chat.client.advisor.ChatModelStreamAdvisor";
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
          new SupportedVersions("org.springframework.ai:spring-ai-model", "1.1.0", "2.0.2"),
          // No tool can be offered without a definition.
          Map.of(AI + "tool.definition.DefaultToolDefinition", MANAGER),
          points(),
          List.of(AI));

  private SpringAi() {}

  private static List<HookPoint> points() {
    List<HookPoint> points = new ArrayList<>();
    points.add(guard(MANAGER, "executeToolCalls", PROMPT + ANSWER, "ToolCallingManagerHook"));
    points.add(observer(MANAGER, "resolveToolDefinitions", "(", "ToolDefinitionsHook"));
    points.add(observer(CAPS, "countPriorToolCalls", "(", "ToolCallLimitHook$Counting"));
    points.add(observer(CAPS, "check", "(Ljava/lang/String;II)", "ToolCallLimitHook"));
    points.add(observer(CALL_SPEC, "doGetObservableChatClientResponse", "(", "ChatClientHook"));
    points.add(
        observer(STREAM_SPEC, "doGetObservableFluxChatResponse", "(", "ChatClientHook$Streaming"));
    points.add(observer(CALL_ADVISOR, "adviseCall", "(", "AdvisedRequestHook"));
    points.add(observer(STREAM_ADVISOR, "adviseStream", "(", "AdvisedRequestHook$Streaming"));
    points.add(observer(ANY_ADVISOR, "adviseCall", "(", "SpringAiRetrievalHook"));
    points.add(observer(ANY_ADVISOR, "adviseStream", "(", "SpringAiRetrievalHook$Streaming"));
    for (String callback : CALLBACKS) {
      points.add(guard(AI + callback, "call", INPUT, "ToolCallbackHook"));
    }
    for (String model : MODELS) {
      points.add(observer(AI + model, "call", PROMPT, "SpringAiModelHook"));
      points.add(observer(AI + model, "stream", PROMPT, "SpringAiModelHook$Streaming"));
    }
    return points;
  }
}
