package host.mcp;

import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.util.List;
import java.util.Map;

/** {@link ShopHost} with one more variant, for MCP 2026-07-28, which older releases lack. */
public final class ModernShopHost {
  private ModernShopHost() {}

  public static void main(String[] args) throws Exception {
    String servers = ShopServers.overHttp(Map.of("modern", ModernShop.servlet()));
    var client = ModernShop.client(servers + "/modern", Toolbox.Mcp.VERBATIM);
    new ShopHost(servers).serve(args, Map.of("modern", new ModernTools(client)));
  }

  private record ModernTools(McpSyncClient client) implements Toolbox {
    @Override
    public List<Tool> list() {
      return client.tools().list().tools().stream()
          .map(tool -> Tool.builder(tool.name(), tool.inputSchema()).build())
          .toList();
    }

    @Override
    public String call(String tool, String arguments) {
      var definition = McpSchema.Tool.builder(tool, Map.of("type", "object")).build();
      var result = client.tool(definition).arguments(Mcp.marked(arguments)).call();
      return ((McpSchema.TextContent) result.content().get(0)).text();
    }
  }
}
