package host.mcp;

import deliberate.internal.harness.Shop;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.McpSyncClient;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import io.modelcontextprotocol.modern.server.transport.HttpServletMcpTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import jakarta.servlet.http.HttpServlet;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * The shop's tools on the SDK's server for MCP 2026-07-28. The unlisted deploy has three rounds.
 */
final class ModernShop implements McpSyncToolRepository {
  private static final McpJsonMapper JSON = McpJsonDefaults.getMapper();
  private static final List<McpSchema.Tool> TOOLS =
      ShopServers.TOOLS.stream()
          .map(tool -> McpSchema.Tool.builder(tool.name(), tool.inputSchema()).build())
          .toList();

  static final McpSchema.Tool DEPLOY =
      McpSchema.Tool.builder("deploy", Map.of("type", "object")).build();

  static HttpServlet servlet() {
    McpServer server =
        McpServer.builder()
            .serverInfo(McpSchema.Implementation.builder("shop", "1").build())
            .feature(ToolsFeature.ofSync(new ModernShop()))
            .build();
    return HttpServletMcpTransport.builder(server).endpoint("/modern").build();
  }

  static McpSyncClient client(String url, McpJsonMapper mapper) {
    return McpClient.sync(HttpClientMcpTransport.builder(url).jsonMapper(mapper).build())
        .roundTimeout(Duration.ofMinutes(2))
        .build();
  }

  @Override
  public ToolsPage list(McpRequestContext context, String cursor) {
    return ToolsPage.of(TOOLS);
  }

  @Override
  public McpSyncTool find(McpRequestContext context, String name) {
    if (name.equals("deploy")) {
      return McpSyncTool.of(
          DEPLOY, (unused, call) -> McpSyncResponse.streaming(notifier -> deploy(call)));
    }
    return TOOLS.stream()
        .filter(tool -> tool.name().equals(name))
        .map(tool -> McpSyncTool.of(tool, (unused, call) -> McpSyncResponse.result(run(call))))
        .findFirst()
        .orElse(null);
  }

  private static McpSchema.CallToolOutcome run(McpSchema.CallToolRequest call) {
    var result =
        ShopServers.run(CallToolRequest.builder(call.name()).arguments(call.arguments()).build());
    return JSON.convertValue(result, McpSchema.CallToolResult.class);
  }

  private static McpSchema.CallToolOutcome deploy(McpSchema.CallToolRequest call) {
    String state = call.requestState() == null ? "" : call.requestState();
    if (state.length() < 2) {
      return McpSchema.InputRequiredResult.builder().requestState(state + "x").build();
    }
    String text = Shop.wipe(String.valueOf(call.arguments().get("env")));
    return McpSchema.CallToolResult.builder()
        .addContent(McpSchema.TextContent.builder(text).build())
        .build();
  }
}
