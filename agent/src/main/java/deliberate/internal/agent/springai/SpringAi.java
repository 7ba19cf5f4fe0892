package deliberate.internal.agent.springai;

import static deliberate.internal.agent.weave.Seam.Role.GUARD;
import static deliberate.internal.agent.weave.Seam.Role.OBSERVER;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.Seam;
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
          seams());

  private SpringAi() {}

  private static List<Seam> seams() {
    List<Seam> seams = new ArrayList<>();
    seams.add(new Seam(MANAGER, "executeToolCalls", PROMPT + ANSWER, "Dispatch", GUARD));
    seams.add(new Seam(MANAGER, "resolveToolDefinitions", "(", "Definitions", OBSERVER));
    seams.add(new Seam(CAPS, "countPriorToolCalls", "(", "Caps$Counting", OBSERVER));
    seams.add(new Seam(CAPS, "check", "(Ljava/lang/String;II)", "Caps", OBSERVER));
    seams.add(
        new Seam(
            CLIENT + "DefaultCallResponseSpec",
            "doGetObservableChatClientResponse",
            "(",
            "ClientCall",
            OBSERVER));
    seams.add(
        new Seam(
            CLIENT + "DefaultStreamResponseSpec",
            "doGetObservableFluxChatResponse",
            "(",
            "ClientCall$Streaming",
            OBSERVER));
    seams.add(new Seam(ADVISOR + "ChatModelCallAdvisor", "adviseCall", "(", "Advised", OBSERVER));
    seams.add(
        new Seam(
            ADVISOR + "ChatModelStreamAdvisor",
            "adviseStream",
            "(",
            "Advised$Streaming",
            OBSERVER));
    seams.add(new Seam(ADVISOR + "api.BaseAdvisor", "adviseCall", "(", "Retrieval", OBSERVER));
    seams.add(
        new Seam(
            ADVISOR + "api.BaseAdvisor", "adviseStream", "(", "Retrieval$Streaming", OBSERVER));
    for (String callback : CALLBACKS) {
      seams.add(new Seam(AI + callback, "call", INPUT, "Callback", GUARD));
    }
    for (String model : MODELS) {
      seams.add(new Seam(AI + model, "call", PROMPT, "ModelCall", OBSERVER));
      seams.add(new Seam(AI + model, "stream", PROMPT, "ModelCall$Streaming", OBSERVER));
    }
    return seams;
  }
}
