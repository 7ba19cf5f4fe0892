package example.orders;

import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.util.Map;

/** An MCP server over stdio. */
public final class Server {
  private static final String SCHEMA =
      """
      {"type": "object", "properties": {"amount": {"type": "number"}}, "required": ["amount"]}
      """;

  private Server() {}

  public static void main(String[] args) {
    McpServer.sync(new StdioServerTransportProvider(McpJsonDefaults.getMapper()))
        .serverInfo("orders", "1")
        .toolCall(
            Tool.builder("refund", McpJsonDefaults.getMapper(), SCHEMA).build(),
            (exchange, call) ->
                CallToolResult.builder().addTextContent(refund(call.arguments())).build())
        .build();
  }

  static String refund(Map<String, Object> arguments) {
    return "Refunded " + arguments.get("amount");
  }
}
