package example.orders;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Starts the command in its arguments, as an IDE would, and asks it for two refunds. */
public final class Client {
  private Client() {}

  public static void main(String[] args) {
    var command = ServerParameters.builder(args[0]).args(List.of(args).subList(1, args.length));
    var transport = new StdioClientTransport(command.build(), McpJsonDefaults.getMapper());
    transport.setStdErrorHandler(System.err::println);
    McpSyncClient client =
        McpClient.sync(transport)
            .initializationTimeout(Duration.ofMinutes(1))
            .requestTimeout(Duration.ofMinutes(1))
            .build();
    try {
      for (int amount : List.of(90, 900)) {
        var call = CallToolRequest.builder("refund").arguments(Map.of("amount", amount)).build();
        System.out.println(((TextContent) client.callTool(call).content().get(0)).text());
      }
    } finally {
      client.closeGracefully();
    }
  }
}
