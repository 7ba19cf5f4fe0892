package host.springai;

import deliberate.internal.harness.ScriptedModel;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.util.List;
import java.util.Map;
import org.springframework.ai.mcp.McpToolUtils;
import org.springframework.ai.tool.ToolCallback;
import reactor.core.publisher.Mono;

/**
 * A {@code @Tool} method served over MCP, in each way that Spring AI's server starter serves one.
 */
public final class McpServers {
  public static final List<String> KINDS =
      List.of("sync", "async", "stateless-sync", "stateless-async");

  private McpServers() {}

  /** Calls a new server of this kind once; the order is named after the kind. */
  static String refund(String kind) {
    ToolCallback tool = ShopTools.methods(new ShopTools()).get(2);
    var call =
        request(
            "tools/call",
            Map.of("name", "refund", "arguments", Map.of("order", kind, "amount", 9)));
    OneSession session = new OneSession();
    Stateless stateless = new Stateless();
    switch (kind) {
      case "sync" ->
          McpServer.sync(session).tools(McpToolUtils.toSyncToolSpecification(tool)).build();
      case "async" ->
          McpServer.async(session).tools(McpToolUtils.toAsyncToolSpecification(tool)).build();
      case "stateless-sync" ->
          McpServer.sync(stateless)
              .tools(McpToolUtils.toStatelessSyncToolSpecification(tool, null))
              .build();
      default ->
          McpServer.async(stateless)
              .tools(McpToolUtils.toStatelessAsyncToolSpecification(tool, null))
              .build();
    }
    return kind.startsWith("stateless") ? stateless.send(call) : session.send(call);
  }

  private static JSONRPCRequest request(String method, Map<String, Object> params) {
    return new JSONRPCRequest("2.0", method, method, params);
  }

  private static final class Stateless implements McpStatelessServerTransport {
    private McpStatelessServerHandler handler;

    String send(JSONRPCRequest call) {
      return String.valueOf(handler.handleRequest(McpTransportContext.EMPTY, call).block());
    }

    @Override
    public void setMcpHandler(McpStatelessServerHandler handler) {
      this.handler = handler;
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }
  }

  private static final class OneSession implements McpServerTransportProvider {
    private McpServerSession session;
    private volatile JSONRPCMessage answer;

    String send(JSONRPCRequest call) {
      Map<String, Object> client =
          Map.of(
              "protocolVersion",
              "2024-11-05",
              "capabilities",
              Map.of(),
              "clientInfo",
              Map.of("name", "test", "version", "1"));
      session.handle(request("initialize", client)).block();
      session.handle(new JSONRPCNotification("2.0", "notifications/initialized", null)).block();
      session.handle(call).block();
      return String.valueOf(answer);
    }

    @Override
    public void setSessionFactory(McpServerSession.Factory factory) {
      session =
          factory.create(
              new McpServerTransport() {
                @Override
                public Mono<Void> sendMessage(JSONRPCMessage message) {
                  return Mono.fromRunnable(() -> answer = message);
                }

                @Override
                public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
                  return ScriptedModel.JSON.convertValue(
                      data, ScriptedModel.JSON.constructType(type.getType()));
                }

                @Override
                public Mono<Void> closeGracefully() {
                  return Mono.empty();
                }
              });
    }

    @Override
    public Mono<Void> notifyClients(String method, Object params) {
      return Mono.empty();
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }
  }
}
