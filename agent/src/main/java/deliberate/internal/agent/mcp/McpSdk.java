package deliberate.internal.agent.mcp;

import static deliberate.internal.agent.weave.HookPoint.guard;
import static deliberate.internal.agent.weave.HookPoint.observer;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.SupportedVersions;
import java.util.List;
import java.util.Map;

/** Where the MCP Java SDK's servers are hooked. A sync server is an async one inside. */
public final class McpSdk {
  private static final String PACKAGE = "io.modelcontextprotocol.server.";
  private static final String SERVER = PACKAGE + "McpAsyncServer";
  private static final String STATELESS = PACKAGE + "McpStatelessAsyncServer";
  private static final String TOOL = PACKAGE + "McpServerFeatures$AsyncToolSpecification";
  private static final String STATELESS_TOOL =
      PACKAGE + "McpStatelessServerFeatures$AsyncToolSpecification";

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
          // Spring AI 1.1 serves its tools through the oldest.
          new SupportedVersions("io.modelcontextprotocol.sdk:mcp-core", "0.17.0", "2.2.0"),
          Map.of(PACKAGE + "McpSyncServer", SERVER, PACKAGE + "McpStatelessSyncServer", STATELESS),
          List.of(
              guard(SERVER, "toolsCallRequestHandler", HANDLER, CALLS_HOOK),
              observer(SERVER, "toolsListRequestHandler", HANDLER, LISTS_HOOK),
              observer(SERVER, "cleanupForSession", "(Ljava/lang/String;", "SessionEndHook"),
              observer(TOOL, "fromSync", "(", "SyncToolHook"),
              guard(STATELESS, "toolsCallRequestHandler", STATELESS_HANDLER, CALLS_HOOK),
              observer(STATELESS, "toolsListRequestHandler", STATELESS_HANDLER, LISTS_HOOK),
              observer(STATELESS_TOOL, "fromSync", "(", "SyncToolHook"),
              // Spring AI makes async tools of sync ones by itself.
              observer(SPRING, "toSyncToolSpecification", CALLBACK, "SyncToolHook$Inside"),
              observer(SPRING, "toStatelessSyncToolSpecification", CALLBACK, "SyncToolHook$Inside"),
              observer(SPRING, "toAsyncToolSpecification", CALLBACK, "SyncToolHook$Outside"),
              observer(
                  SPRING, "toStatelessAsyncToolSpecification", CALLBACK, "SyncToolHook$Outside")));

  private McpSdk() {}
}
