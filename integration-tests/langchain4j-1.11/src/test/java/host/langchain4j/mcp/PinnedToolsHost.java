package host.langchain4j.mcp;

import deliberate.internal.harness.PinnedTools;
import deliberate.internal.harness.ShopServer;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.mcp.McpToolExecutor;
import dev.langchain4j.mcp.client.DefaultMcpClient;
import dev.langchain4j.mcp.client.McpClient;
import dev.langchain4j.mcp.client.transport.http.StreamableHttpMcpTransport;
import java.io.IOException;

/** Lists and calls the tools of a server that changes one. */
public final class PinnedToolsHost {
  private PinnedToolsHost() {}

  public static void main(String[] args) throws IOException {
    McpClient client =
        new DefaultMcpClient.Builder()
            .transport(new StreamableHttpMcpTransport.Builder().url(ShopServer.start()).build())
            .cacheToolList(false)
            .build();
    PinnedTools.play(
        client::listTools,
        tool -> new McpToolExecutor(client).execute(request(tool), "chat"),
        tool -> client.executeTool(request(tool)).resultText());
  }

  private static ToolExecutionRequest request(String tool) {
    return ToolExecutionRequest.builder().name(tool).arguments("{}").build();
  }
}
