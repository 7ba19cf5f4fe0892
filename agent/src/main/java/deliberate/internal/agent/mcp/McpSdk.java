package deliberate.internal.agent.mcp;

import static deliberate.internal.agent.weave.Seam.Role.GUARD;
import static deliberate.internal.agent.weave.Seam.Role.OBSERVER;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.Seam;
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
  private static final String HANDLER = "()Lio/modelcontextprotocol/server/McpRequestHandler;";
  private static final String STATELESS_HANDLER =
      "()Lio/modelcontextprotocol/server/McpStatelessRequestHandler;";

  public static final Framework FRAMEWORK =
      new Framework(
          "mcp-sdk",
          "deliberate.internal.agent.mcp.hook",
          "META-INF/maven/io.modelcontextprotocol.sdk/mcp-core/pom.properties",
          Map.of(PACKAGE + "McpSyncServer", SERVER, PACKAGE + "McpStatelessSyncServer", STATELESS),
          List.of(
              new Seam(SERVER, "toolsCallRequestHandler", HANDLER, "Handlers$Calls", GUARD),
              new Seam(SERVER, "toolsListRequestHandler", HANDLER, "Handlers$Lists", OBSERVER),
              new Seam(SERVER, "cleanupForSession", "(Ljava/lang/String;", "SessionEnd", OBSERVER),
              new Seam(TOOL, "fromSync", "(", "SyncTools", OBSERVER),
              new Seam(
                  STATELESS, "toolsCallRequestHandler", STATELESS_HANDLER, "Handlers$Calls", GUARD),
              new Seam(
                  STATELESS,
                  "toolsListRequestHandler",
                  STATELESS_HANDLER,
                  "Handlers$Lists",
                  OBSERVER),
              new Seam(STATELESS_TOOL, "fromSync", "(", "SyncTools", OBSERVER),
              // Spring AI makes async tools of sync ones by itself.
              new Seam(SPRING, "toSyncToolSpecification", CALLBACK, "SyncTools$Inside", OBSERVER),
              new Seam(
                  SPRING,
                  "toStatelessSyncToolSpecification",
                  CALLBACK,
                  "SyncTools$Inside",
                  OBSERVER),
              new Seam(SPRING, "toAsyncToolSpecification", CALLBACK, "SyncTools$Outside", OBSERVER),
              new Seam(
                  SPRING,
                  "toStatelessAsyncToolSpecification",
                  CALLBACK,
                  "SyncTools$Outside",
                  OBSERVER)));

  private McpSdk() {}
}
