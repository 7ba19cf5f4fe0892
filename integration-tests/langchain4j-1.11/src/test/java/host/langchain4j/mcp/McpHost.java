package host.langchain4j.mcp;

import deliberate.internal.harness.Shop;
import deliberate.internal.harness.ShopServer;
import dev.langchain4j.mcp.McpToolProvider;
import dev.langchain4j.mcp.client.DefaultMcpClient;
import dev.langchain4j.mcp.client.McpClient;
import dev.langchain4j.mcp.client.transport.http.StreamableHttpMcpTransport;
import host.langchain4j.ShopHost;
import java.io.IOException;

/** Uses an MCP server's tools: renamed through an AI service, and directly from its own loop. */
public final class McpHost {
  private McpHost() {}

  public static void main(String[] args) throws IOException {
    McpClient client =
        new DefaultMcpClient.Builder()
            .transport(new StreamableHttpMcpTransport.Builder().url(ShopServer.start()).build())
            .build();
    McpToolProvider tools =
        McpToolProvider.builder()
            .mcpClients(client)
            .toolNameMapper((from, tool) -> tool.name().replace("shop_", ""))
            .build();
    McpToolProvider wrapped =
        McpToolProvider.builder()
            .mcpClients(client)
            .toolNameMapper((from, tool) -> tool.name().replace("shop_", ""))
            .toolWrapper(inner -> (call, memoryId) -> inner.execute(call, memoryId))
            .build();
    Shop.serve(
        args,
        (url, variant, message) ->
            switch (variant) {
              case "mcp" -> ShopHost.service(url).toolProvider(tools).build().chat(message);
              case "mcp-wrapped" ->
                  ShopHost.service(url).toolProvider(wrapped).build().chat(message);
              default ->
                  ShopHost.loop(
                      message,
                      request -> ShopHost.model(url).chat(request),
                      call -> client.executeTool(call).resultText());
            });
  }
}
