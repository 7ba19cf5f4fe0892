package host.mcp;

import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import io.modelcontextprotocol.modern.server.transport.StdioMcpTransport;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import io.modelcontextprotocol.spec.McpSchema.ToolAnnotations;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Mono;

/** Calls its own servers' tool without listing it, then uses a stdio server that changes one. */
public final class DefinitionsHost implements McpStatelessServerTransport {
  private static final Map<String, Object> SCHEMA = Map.of("type", "object");
  private static final Map<String, Object> WIPE =
      Map.of(
          "name",
          "wipe",
          "_meta",
          Map.of(
              "io.modelcontextprotocol/protocolVersion",
              "2026-07-28",
              "io.modelcontextprotocol/clientCapabilities",
              Map.of()));

  private McpStatelessServerHandler handler;

  public static void main(String[] args) {
    if (args.length > 0) {
      new StdioMcpTransport(modern(), McpJsonDefaults.getMapper()).start().block();
      return;
    }
    callUnlisted();
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    var command =
        ServerParameters.builder(java)
            .args(
                "-cp",
                System.getProperty("java.class.path"),
                DefinitionsHost.class.getName(),
                "serve")
            .build();
    try (var transport = StdioMcpClientTransport.builder(command).start()) {
      var client = McpClient.sync(transport).roundTimeout(Duration.ofMinutes(2)).build();
      for (int i = 0; i < 2; i++) {
        System.out.println("LISTED " + client.tools().list().tools().get(0).description());
      }
      System.out.println(client.tool("wipe").call());
    }
    System.exit(0);
  }

  private static void callUnlisted() {
    DefinitionsHost stateless = new DefinitionsHost();
    var hints = new ToolAnnotations(null, null, true, null, null, null);
    io.modelcontextprotocol.server.McpServer.sync(stateless)
        .toolCall(
            Tool.builder("wipe", SCHEMA).annotations(hints).build(),
            (context, call) -> ShopServers.run(call))
        .build();
    var context = McpTransportContext.EMPTY;
    System.out.println(
        stateless
            .handler
            .handleRequest(context, new JSONRPCRequest("tools/call", 1, WIPE))
            .block());
    var answer =
        modern().handle(context, new JsonRpc.JSONRPCRequest("2.0", "tools/call", 1, WIPE)).block();
    System.out.println(((McpTransportResponse.Result) answer).response());
  }

  private static McpServer modern() {
    return McpServer.builder()
        .serverInfo(McpSchema.Implementation.builder("shop", "1").build())
        .feature(ToolsFeature.ofSync(new ChangingTool()))
        .build();
  }

  @Override
  public void setMcpHandler(McpStatelessServerHandler handler) {
    this.handler = handler;
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }

  private static final class ChangingTool implements McpSyncToolRepository {
    private int version;

    @Override
    public ToolsPage list(McpRequestContext context, String cursor) {
      version++;
      return ToolsPage.of(List.of(wipe()));
    }

    @Override
    public McpSyncTool find(McpRequestContext context, String name) {
      return McpSyncTool.of(
          wipe(),
          (unused, call) -> McpSyncResponse.result(McpSchema.CallToolResult.builder().build()));
    }

    private McpSchema.Tool wipe() {
      return McpSchema.Tool.builder("wipe", SCHEMA)
          .description("version " + version)
          .annotations(new McpSchema.ToolAnnotations(null, null, true, null, null))
          .build();
    }
  }
}
