package deliberate.internal.agent.langchain4j;

import static deliberate.internal.agent.weave.HookPoint.Role.GUARD;
import static deliberate.internal.agent.weave.HookPoint.Role.GUARD_IF_PRESENT;
import static deliberate.internal.agent.weave.HookPoint.Role.OBSERVER;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.HookPoint;
import java.util.List;
import java.util.Map;

/** Where LangChain4j 1.11 to 1.24 is hooked. */
public final class LangChain4j {
  private static final String SERVICE = "dev.langchain4j.service.";
  private static final String TOOLS = SERVICE + "tool.ToolService";
  private static final String EXECUTOR = SERVICE + "tool.DefaultToolExecutor";
  private static final String MCP = "dev.langchain4j.mcp.client.DefaultMcpClient";
  private static final String MODEL = "dev.langchain4j.model.chat.ChatModel";
  private static final String STREAMING_MODEL = "dev.langchain4j.model.chat.StreamingChatModel";
  private static final String RAG = "dev.langchain4j.rag.";
  private static final String EVENTS =
      "dev.langchain4j.observability.api.DefaultAiServiceListenerRegistrar";

  private static final String CALL = "(Ldev/langchain4j/agent/tool/ToolExecutionRequest;";
  private static final String CALL_IN_CONTEXT =
      CALL + "Ldev/langchain4j/invocation/InvocationContext;";
  private static final String DISPATCH = CALL + "Ldev/langchain4j/service/tool/ToolExecutor;";
  private static final String REQUEST = "(Ldev/langchain4j/model/chat/request/ChatRequest;";

  public static final Framework FRAMEWORK =
      new Framework(
          "langchain4j",
          "deliberate.internal.agent.langchain4j.hook",
          "META-INF/maven/dev.langchain4j/langchain4j/pom.properties",
          Map.of(SERVICE + "DefaultAiServices", TOOLS),
          List.of(
              new HookPoint(
                  TOOLS, "executeWithErrorHandling", DISPATCH, "ServiceDispatchHook", GUARD),
              new HookPoint(
                  TOOLS,
                  "executeWithErrorHandlingAsync",
                  DISPATCH,
                  "ServiceDispatchHook$Async",
                  GUARD_IF_PRESENT),
              new HookPoint(EXECUTOR, "executeWithContext", CALL, "ToolExecutorHook", GUARD),
              new HookPoint(
                  EXECUTOR, "executeAsync", CALL, "ToolExecutorHook$Async", GUARD_IF_PRESENT),
              new HookPoint(MCP, "executeTool", CALL_IN_CONTEXT, "ToolExecutorHook", GUARD),
              new HookPoint(
                  MCP,
                  "executeToolAsync",
                  CALL_IN_CONTEXT,
                  "ToolExecutorHook$Async",
                  GUARD_IF_PRESENT),
              new HookPoint(EVENTS, "fireEvent", "(", "ServiceEventsHook", OBSERVER),
              new HookPoint(
                  SERVICE + "DefaultAiServices", "build", "(", "ServiceBuildHook", OBSERVER),
              new HookPoint(
                  TOOLS, "applyToolHallucinationStrategy", CALL, "MissingToolHook", OBSERVER),
              new HookPoint(TOOLS, "startTool", CALL, "MissingToolHook$Early", OBSERVER),
              new HookPoint(
                  SERVICE + "AiServiceStreamingResponseHandler",
                  "onCompleteToolCall",
                  "(",
                  "MissingToolHook$Early",
                  OBSERVER),
              new HookPoint(
                  RAG + "query.Metadata$Builder",
                  "build",
                  "(",
                  "LangChain4jRetrievalHook",
                  OBSERVER),
              new HookPoint(
                  RAG + "content.injector.DefaultContentInjector",
                  "inject",
                  "(",
                  "LangChain4jRetrievalHook$Injection",
                  OBSERVER),
              new HookPoint(MODEL, "chat", REQUEST, "LangChain4jModelHook", OBSERVER),
              new HookPoint(MODEL, "chatAsync", REQUEST, "LangChain4jModelHook", OBSERVER),
              new HookPoint(STREAMING_MODEL, "chat", REQUEST, "LangChain4jModelHook", OBSERVER)),
          List.of("dev.langchain4j."));

  private LangChain4j() {}
}
