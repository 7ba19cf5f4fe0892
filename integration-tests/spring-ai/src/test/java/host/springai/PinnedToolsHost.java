package host.springai;

import deliberate.internal.harness.PinnedTools;
import deliberate.internal.harness.ShopServer;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.ai.mcp.SyncMcpToolCallbackProvider;
import org.springframework.ai.tool.ToolCallback;

/** Lists and calls the tools of a server that changes one. */
public final class PinnedToolsHost {
  private PinnedToolsHost() {}

  public static void main(String[] args) throws IOException {
    String base = ShopServer.start().replace("/mcp", "");
    McpSyncClient client =
        McpClient.sync(HttpClientStreamableHttpTransport.builder(base).build())
            .requestTimeout(Duration.ofMinutes(2))
            .initializationTimeout(Duration.ofMinutes(2))
            .build();
    client.initialize();
    PinnedTools.play(
        () -> tools(client).map(tool -> tool.getToolDefinition().description()).toList(),
        name ->
            call(
                tools(client)
                    .filter(tool -> tool.getToolDefinition().name().equals(name))
                    .findFirst()
                    .orElseThrow()),
        name -> client.callTool(new CallToolRequest(name, Map.of(), null)).toString());
  }

  private static Stream<ToolCallback> tools(McpSyncClient client) {
    return Stream.of(
        SyncMcpToolCallbackProvider.builder().mcpClients(client).build().getToolCallbacks());
  }

  private static String call(ToolCallback tool) {
    try {
      return tool.call("{}");
    } catch (RuntimeException refused) {
      return refused.getMessage();
    }
  }
}
