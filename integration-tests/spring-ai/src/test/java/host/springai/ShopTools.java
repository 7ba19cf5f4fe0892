package host.springai;

import deliberate.internal.harness.Shop;
import deliberate.internal.harness.ShopServer;
import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.springframework.ai.mcp.AsyncMcpToolCallbackProvider;
import org.springframework.ai.mcp.DefaultMcpToolNamePrefixGenerator;
import org.springframework.ai.mcp.SyncMcpToolCallbackProvider;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.function.FunctionToolCallback;

/** The shop's tools, in each form that Spring AI takes. */
public class ShopTools {
  private static List<ToolCallback> overMcp;
  private static List<ToolCallback> overAsyncMcp;

  public record Refund(String order, double amount) {}

  public record Wipe(String target) {}

  /** A callback of the application's own, with no declared types. */
  public record Own(ToolDefinition getToolDefinition, UnaryOperator<String> body)
      implements ToolCallback {
    @Override
    public String call(String input) {
      try {
        return body.apply(input);
      } catch (IllegalStateException e) {
        throw new ToolExecutionException(getToolDefinition, e);
      }
    }
  }

  @Tool(description = "Refunds an order")
  public String refund(String order, double amount) {
    return Shop.refund(order, amount);
  }

  @Tool(description = "Wipes something")
  public String wipe(String target) {
    return Shop.wipe(target);
  }

  @Tool(description = "Checks the line")
  public String ping() {
    return Shop.ping();
  }

  @Tool(description = "Fails")
  public String explode() {
    return Shop.explode();
  }

  static List<ToolCallback> methods(Object... tools) {
    return Arrays.stream(ToolCallbacks.from(tools))
        .sorted(Comparator.comparing(tool -> tool.getToolDefinition().name()))
        .toList();
  }

  static List<ToolCallback> functions() {
    Function<Refund, String> refund = asked -> Shop.refund(asked.order(), asked.amount());
    Function<Wipe, String> wipe = asked -> Shop.wipe(asked.target());
    return List.of(
        FunctionToolCallback.builder("refund", refund).inputType(Refund.class).build(),
        FunctionToolCallback.builder("wipe", wipe).inputType(Wipe.class).build(),
        FunctionToolCallback.builder("ping", (Supplier<String>) Shop::ping).build(),
        FunctionToolCallback.builder("explode", (Supplier<String>) Shop::explode).build());
  }

  static List<ToolCallback> own() {
    return methods(new ShopTools()).stream()
        .map(ToolCallback::getToolDefinition)
        .<ToolCallback>map(tool -> new Own(tool, input -> Shop.call(tool.name(), input)))
        .toList();
  }

  static List<ToolCallback> decorated(List<ToolCallback> tools) {
    return tools.stream()
        .<ToolCallback>map(tool -> new Own(tool.getToolDefinition(), tool::call))
        .toList();
  }

  static synchronized List<ToolCallback> overMcp() throws IOException {
    if (overMcp == null) {
      McpSyncClient client =
          McpClient.sync(transport("shop_"))
              .requestTimeout(Duration.ofMinutes(2))
              .initializationTimeout(Duration.ofMinutes(2))
              .build();
      client.initialize();
      overMcp =
          List.of(
              SyncMcpToolCallbackProvider.builder()
                  .mcpClients(client)
                  .toolNamePrefixGenerator((server, tool) -> tool.name().replace("shop_", ""))
                  .build()
                  .getToolCallbacks());
    }
    return overMcp;
  }

  static synchronized List<ToolCallback> overAsyncMcp() throws IOException {
    if (overAsyncMcp == null) {
      McpAsyncClient client =
          McpClient.async(transport("shop_"))
              .requestTimeout(Duration.ofMinutes(2))
              .initializationTimeout(Duration.ofMinutes(2))
              .build();
      client.initialize().block();
      overAsyncMcp =
          List.of(
              AsyncMcpToolCallbackProvider.builder()
                  .mcpClients(client)
                  .toolNamePrefixGenerator((server, tool) -> tool.name().replace("shop_", ""))
                  .build()
                  .getToolCallbacks());
    }
    return overAsyncMcp;
  }

  /** The tools of two servers that give them the same names, as Spring AI names them. */
  @SuppressWarnings("deprecation")
  static List<ToolCallback> ofTwoServers() throws IOException {
    List<McpSyncClient> clients = new ArrayList<>();
    for (String name : List.of("first", "second")) {
      McpSyncClient client =
          McpClient.sync(transport("shop-"))
              .clientInfo(new McpSchema.Implementation(name, "1"))
              .requestTimeout(Duration.ofMinutes(2))
              .initializationTimeout(Duration.ofMinutes(2))
              .build();
      client.initialize();
      clients.add(client);
    }
    return List.of(
        SyncMcpToolCallbackProvider.builder()
            .mcpClients(clients)
            .toolNamePrefixGenerator(new DefaultMcpToolNamePrefixGenerator())
            .build()
            .getToolCallbacks());
  }

  private static HttpClientStreamableHttpTransport transport(String prefix) throws IOException {
    return HttpClientStreamableHttpTransport.builder(ShopServer.start(prefix).replace("/mcp", ""))
        .build();
  }
}
