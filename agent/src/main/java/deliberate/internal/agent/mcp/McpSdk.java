package deliberate.internal.agent.mcp;

import static deliberate.internal.agent.weave.HookPoint.guard;
import static deliberate.internal.agent.weave.HookPoint.guardIfPresent;
import static deliberate.internal.agent.weave.HookPoint.observer;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.SupportedVersions;
import java.util.List;
import java.util.Map;

/**
 * Where the MCP Java SDK's servers and clients are hooked. A sync server is an async one inside.
 */
public final class McpSdk {
  private static final String PACKAGE = "io.modelcontextprotocol.server.";
  private static final String SERVER = PACKAGE + "McpAsyncServer";
  private static final String STATELESS = PACKAGE + "McpStatelessAsyncServer";
  private static final String TOOL = PACKAGE + "McpServerFeatures$AsyncToolSpecification";
  private static final String STATELESS_TOOL =
      PACKAGE + "McpStatelessServerFeatures$AsyncToolSpecification";

  private static final String STATELESS_MESSAGES = PACKAGE + "DefaultMcpStatelessServerHandler";
  private static final String SESSION = "io.modelcontextprotocol.spec.McpServerSession";
  private static final String STREAMABLE =
      "io.modelcontextprotocol.spec.McpStreamableServerSession";
  private static final String STREAM = STREAMABLE + "$McpStreamableServerSessionStream";
  private static final String SERVLET = PACKAGE + "transport.HttpServlet";
  private static final String MODERN = "io.modelcontextprotocol.modern.server.";
  private static final String MODERN_CLIENT = "io.modelcontextprotocol.modern.client.";
  private static final String CLIENT_HOOK = "ClientRequestHook";
  private static final String CANCELLATION = "CancellationHook";
  private static final String CLOSING = "CancellationHook$Closing";
  private static final String SERVLET_HOOK = "ServletRequestHook";

  private static final String SPRING = "org.springframework.ai.mcp.McpToolUtils";
  private static final String CALLBACK =
      "(Lorg/springframework/ai/tool/ToolCallback;Lorg/springframework/util/MimeType;)";
  private static final String CALLS_HOOK = "RequestHandlersHook$Calls";
  private static final String LISTS_HOOK = "RequestHandlersHook$Lists";
  private static final String HANDLER = "()Lio/modelcontextprotocol/server/McpRequestHandler;";
  private static final String STATELESS_HANDLER =
      "()Lio/modelcontextprotocol/server/McpStatelessRequestHandler;";

  public static final Framework FRAMEWORK =
      new Framework(
          "mcp-sdk",
          "deliberate.internal.agent.mcp.hook",
          new SupportedVersions("io.modelcontextprotocol.sdk:mcp-core", "0.13.0", "2.2.0"),
          Map.of(
              PACKAGE + "McpSyncServer",
              SERVER,
              PACKAGE + "McpStatelessSyncServer",
              STATELESS,
              MODERN + "McpRequestContext",
              MODERN + "McpServer"),
          List.of(
              guard(SERVER, "toolsCallRequestHandler", HANDLER, CALLS_HOOK),
              observer(SERVER, "toolsListRequestHandler", HANDLER, LISTS_HOOK),
              observer(SERVER, "cleanupForSession", "(Ljava/lang/String;", "SessionEndHook"),
              observer(TOOL, "fromSync", "(", "SyncToolHook"),
              guard(STATELESS, "toolsCallRequestHandler", STATELESS_HANDLER, CALLS_HOOK),
              observer(STATELESS, "toolsListRequestHandler", STATELESS_HANDLER, LISTS_HOOK),
              observer(STATELESS_TOOL, "fromSync", "(", "SyncToolHook"),
              guard(MODERN + "McpServer", "dispatch", "(", "ModernServerHook"),
              observer(MODERN + "feature.SyncAdapters", "call", "(", "ModernServerHook$SyncTool"),
              observer(
                  "io.modelcontextprotocol.spec.McpClientSession", "sendRequest", "(", CLIENT_HOOK),
              observer(MODERN_CLIENT + "JsonRpcRequestSender", "send", "(", CLIENT_HOOK),
              observer(
                  MODERN_CLIENT + "transport.StdioMcpClientTransport$Builder",
                  "start",
                  "(",
                  CLIENT_HOOK + "$Start"),
              // How a held call learns that its client has cancelled it or left.
              observer(SESSION, "handle", "(", CANCELLATION),
              observer(STREAMABLE, "accept", "(", CANCELLATION),
              observer(STREAMABLE, "responseStream", "(", CANCELLATION),
              guardIfPresent(STREAM, "handle", "(", CANCELLATION),
              observer(STATELESS_MESSAGES, "handleRequest", "(", CANCELLATION),
              observer(STATELESS_MESSAGES, "handleNotification", "(", CANCELLATION),
              observer(SESSION, "close", "(", CLOSING),
              observer(SESSION, "closeGracefully", "(", CLOSING),
              observer(STREAMABLE, "close", "(", CLOSING),
              observer(STREAMABLE, "closeGracefully", "(", CLOSING),
              observer(SERVLET + "SseServerTransportProvider", "doPost", "(", SERVLET_HOOK),
              observer(SERVLET + "StreamableServerTransportProvider", "doPost", "(", SERVLET_HOOK),
              observer(SERVLET + "StatelessServerTransport", "doPost", "(", SERVLET_HOOK),
              observer(MODERN + "transport.HttpServletMcpTransport", "doPost", "(", SERVLET_HOOK),
              // Spring AI makes async tools of sync ones by itself.
              observer(SPRING, "toSyncToolSpecification", CALLBACK, "SyncToolHook$Inside"),
              observer(SPRING, "toStatelessSyncToolSpecification", CALLBACK, "SyncToolHook$Inside"),
              observer(SPRING, "toAsyncToolSpecification", CALLBACK, "SyncToolHook$Outside"),
              observer(
                  SPRING, "toStatelessAsyncToolSpecification", CALLBACK, "SyncToolHook$Outside")));

  private McpSdk() {}
}
