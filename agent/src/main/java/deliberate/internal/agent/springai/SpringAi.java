package deliberate.internal.agent.springai;

import static deliberate.internal.agent.weave.HookPoint.backstop;
import static deliberate.internal.agent.weave.HookPoint.guard;
import static deliberate.internal.agent.weave.HookPoint.observer;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.HookPoint;
import deliberate.internal.agent.weave.SupportedVersions;
import java.util.List;
import java.util.Map;

/** Where Spring AI 1.1 to 2.1 is hooked. */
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
  private static final String ANSWER = "Lorg/springframework/ai/chat/model/ChatResponse;";
  private static final String CALLBACK = AI + "tool.ToolCallback";
  private static final String INPUT = "(Ljava/lang/String;";
  private static final String CONTEXT = "Lorg/springframework/ai/chat/model/ToolContext;";
  private static final String RESULT = ")Ljava/lang/String;";

  public static final Framework FRAMEWORK =
      new Framework(
          "spring-ai",
          "deliberate.internal.agent.springai.hook",
          new SupportedVersions("org.springframework.ai:spring-ai-model", "1.1.0", "2.1.1"),
          // No tool can be offered without a definition.
          Map.of(AI + "tool.definition.DefaultToolDefinition", MANAGER),
          points(),
          List.of(AI));

  private SpringAi() {}

  private static List<HookPoint> points() {
    return List.of(
        // The dispatcher, in every overload.
        guard(MANAGER, "executeToolCalls", PROMPT + ANSWER, "ToolCallingManagerHook"),
        observer(MANAGER, "resolveToolDefinitions", "(", "ToolDefinitionsHook"),
        observer(CAPS, "countPriorToolCalls", "(", "ToolCallLimitHook$Counting"),
        observer(CAPS, "check", "(Ljava/lang/String;II)", "ToolCallLimitHook"),
        // Every callback.
        backstop(CALLBACK, "call", INPUT + RESULT, "ToolCallbackHook"),
        backstop(CALLBACK, "call", INPUT + CONTEXT + RESULT, "ToolCallbackHook"),
        guard(AI + "mcp.SyncMcpToolCallback", "getToolDefinition", "(", "McpToolNamesHook"),
        guard(AI + "mcp.AsyncMcpToolCallback", "getToolDefinition", "(", "McpToolNamesHook"),
        // Every model, and every other manager that a model's own loop may use.
        backstop(AI + "chat.model.ChatModel", "call", PROMPT + ")", "SpringAiModelHook"),
        backstop(
            AI + "chat.model.StreamingChatModel",
            "stream",
            PROMPT + ")",
            "SpringAiModelHook$Streaming"),
        backstop(
            AI + "model.tool.ToolCallingManager",
            "executeToolCalls",
            PROMPT + ANSWER,
            "OtherManagerHook"),
        // The client, which knows the conversation.
        observer(CALL_SPEC, "doGetObservableChatClientResponse", "(", "ChatClientHook"),
        observer(STREAM_SPEC, "doGetObservableFluxChatResponse", "(", "ChatClientHook$Streaming"),
        observer(CALL_ADVISOR, "adviseCall", "(", "AdvisedRequestHook"),
        observer(STREAM_ADVISOR, "adviseStream", "(", "AdvisedRequestHook$Streaming"),
        guard(
            AI + "chat.client.advisor.vectorstore.QuestionAnswerAdvisor",
            "before",
            "(",
            "SpringAiRetrievalHook$Documents"),
        guard(
            AI + "rag.advisor.RetrievalAugmentationAdvisor",
            "before",
            "(",
            "SpringAiRetrievalHook$Documents"),
        observer(ANY_ADVISOR, "adviseCall", "(", "SpringAiRetrievalHook"),
        observer(ANY_ADVISOR, "adviseStream", "(", "SpringAiRetrievalHook$Streaming"));
  }
}
