package deliberate.internal.agent.langchain4j;

import static deliberate.internal.agent.weave.Seam.Role.GUARD;
import static deliberate.internal.agent.weave.Seam.Role.GUARD_IF_PRESENT;
import static deliberate.internal.agent.weave.Seam.Role.OBSERVER;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.Seam;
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
              new Seam(TOOLS, "executeWithErrorHandling", DISPATCH, "Dispatch", GUARD),
              new Seam(
                  TOOLS,
                  "executeWithErrorHandlingAsync",
                  DISPATCH,
                  "Dispatch$Async",
                  GUARD_IF_PRESENT),
              new Seam(EXECUTOR, "executeWithContext", CALL, "Executor", GUARD),
              new Seam(EXECUTOR, "executeAsync", CALL, "Executor$Async", GUARD_IF_PRESENT),
              new Seam(MCP, "executeTool", CALL_IN_CONTEXT, "Executor", GUARD),
              new Seam(
                  MCP, "executeToolAsync", CALL_IN_CONTEXT, "Executor$Async", GUARD_IF_PRESENT),
              new Seam(EVENTS, "fireEvent", "(", "ServiceEvents", OBSERVER),
              new Seam(SERVICE + "DefaultAiServices", "build", "(", "ServiceBuild", OBSERVER),
              new Seam(TOOLS, "applyToolHallucinationStrategy", CALL, "DecisionTool", OBSERVER),
              new Seam(TOOLS, "startTool", CALL, "DecisionTool$Early", OBSERVER),
              new Seam(
                  SERVICE + "AiServiceStreamingResponseHandler",
                  "onCompleteToolCall",
                  "(",
                  "DecisionTool$Early",
                  OBSERVER),
              new Seam(RAG + "query.Metadata$Builder", "build", "(", "Retrieval", OBSERVER),
              new Seam(
                  RAG + "content.injector.DefaultContentInjector",
                  "inject",
                  "(",
                  "Retrieval$Injection",
                  OBSERVER),
              new Seam(MODEL, "chat", REQUEST, "ModelCall", OBSERVER),
              new Seam(MODEL, "chatAsync", REQUEST, "ModelCall", OBSERVER),
              new Seam(STREAMING_MODEL, "chat", REQUEST, "ModelCall", OBSERVER)));

  private LangChain4j() {}
}
