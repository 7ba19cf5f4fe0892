package deliberate.internal.agent.langchain4j;

import static deliberate.internal.agent.weave.HookPoint.backstop;
import static deliberate.internal.agent.weave.HookPoint.guard;
import static deliberate.internal.agent.weave.HookPoint.guardIfPresent;
import static deliberate.internal.agent.weave.HookPoint.observer;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.SupportedVersions;
import java.util.List;
import java.util.Map;

/** Where LangChain4j 1.11 to 1.24 is hooked. */
public final class LangChain4j {
  private static final String SERVICE = "dev.langchain4j.service.";
  private static final String TOOLS = SERVICE + "tool.ToolService";
  private static final String EXECUTOR = SERVICE + "tool.ToolExecutor";
  private static final String METHOD_EXECUTOR = SERVICE + "tool.DefaultToolExecutor";
  private static final String MCP_TOOLS = "dev.langchain4j.mcp.McpToolProvider$Builder";
  private static final String MCP_ANSWERS =
      "dev.langchain4j.mcp.client.transport.McpOperationHandler";
  private static final String MCP = "dev.langchain4j.mcp.client.DefaultMcpClient";
  private static final String MODEL = "dev.langchain4j.model.chat.ChatModel";
  private static final String STREAMING_MODEL = "dev.langchain4j.model.chat.StreamingChatModel";
  private static final String RAG = "dev.langchain4j.rag.";
  private static final String INJECTOR = RAG + "content.injector.DefaultContentInjector";
  private static final String STREAM = SERVICE + "AiServiceStreamingResponseHandler";
  private static final String EVENTS =
      "dev.langchain4j.observability.api.DefaultAiServiceListenerRegistrar";

  private static final String CALL = "(Ldev/langchain4j/agent/tool/ToolExecutionRequest;";
  private static final String CALL_IN_CONTEXT =
      CALL + "Ldev/langchain4j/invocation/InvocationContext;";
  private static final String DISPATCH = CALL + "Ldev/langchain4j/service/tool/ToolExecutor;";
  private static final String AUGMENTATION = "(Ldev/langchain4j/rag/AugmentationRequest;)";
  private static final String REQUEST = "(Ldev/langchain4j/model/chat/request/ChatRequest;";

  public static final Framework FRAMEWORK =
      new Framework(
          "langchain4j",
          "deliberate.internal.agent.langchain4j.hook",
          new SupportedVersions("dev.langchain4j:langchain4j-core", "1.11.0", "1.24.0"),
          Map.of(SERVICE + "DefaultAiServices", TOOLS),
          List.of(
              guard(TOOLS, "executeWithErrorHandling", DISPATCH, "ServiceDispatchHook"),
              guardIfPresent(
                  TOOLS, "executeWithErrorHandlingAsync", DISPATCH, "ServiceDispatchHook$Async"),
              guard(METHOD_EXECUTOR, "executeWithContext", CALL, "ToolExecutorHook"),
              backstop(EXECUTOR, "execute", CALL + "Ljava/lang/Object;)", "ToolExecutorHook$Text"),
              backstop(EXECUTOR, "executeWithContext", CALL_IN_CONTEXT, "ToolExecutorHook"),
              backstop(EXECUTOR, "executeAsync", CALL_IN_CONTEXT, "ToolExecutorHook$Async"),
              guard(MCP, "executeTool", CALL_IN_CONTEXT, "ToolExecutorHook"),
              guardIfPresent(MCP, "executeToolAsync", CALL_IN_CONTEXT, "ToolExecutorHook$Async"),
              observer(
                  MCP_ANSWERS,
                  "handle",
                  "(Lcom/fasterxml/jackson/databind/JsonNode;",
                  "McpAnswerHook"),
              observer(MCP_TOOLS, "toolWrapper", "(", "McpToolNames"),
              observer(EVENTS, "fireEvent", "(", "ServiceEventsHook"),
              observer(SERVICE + "DefaultAiServices", "build", "(", "ServiceBuildHook"),
              observer(TOOLS, "applyToolHallucinationStrategy", CALL, "MissingToolHook"),
              observer(TOOLS, "startTool", CALL, "MissingToolHook$Early"),
              observer(STREAM, "onCompleteToolCall", "(", "MissingToolHook$Early"),
              observer(RAG + "query.Metadata$Builder", "build", "(", "LangChain4jRetrievalHook"),
              observer(INJECTOR, "inject", "(", "LangChain4jRetrievalHook$Injection"),
              backstop(RAG + "RetrievalAugmentor", "augment", AUGMENTATION, "AugmentorHook"),
              backstop(RAG + "RetrievalAugmentor", "augmentAsync", AUGMENTATION, "AugmentorHook"),
              observer(MODEL, "chat", REQUEST, "LangChain4jModelHook"),
              observer(MODEL, "chatAsync", REQUEST, "LangChain4jModelHook"),
              observer(STREAMING_MODEL, "chat", REQUEST, "LangChain4jModelHook")),
          List.of("dev.langchain4j."));

  private LangChain4j() {}
}
