package host.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.harness.ScriptedModel;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tools that a model's loop can call. Arguments go on the wire as the model wrote them. */
interface Toolbox extends AutoCloseable {
  List<Tool> list();

  String call(String tool, String arguments) throws Exception;

  @Override
  default void close() {}

  static Toolbox overStdio(List<String> command) {
    var server = ServerParameters.builder(command.get(0)).args(command.subList(1, command.size()));
    var transport = new StdioClientTransport(server.build(), Mcp.VERBATIM);
    transport.setStdErrorHandler(System.err::println);
    return new Mcp(transport);
  }

  static Toolbox overHttp(String base, String path) {
    return new Mcp(
        HttpClientStreamableHttpTransport.builder(base)
            .endpoint(path)
            .jsonMapper(Mcp.VERBATIM)
            .build());
  }

  /** The SDK's own client. */
  final class Mcp implements Toolbox {
    private static final Pattern MARK = Pattern.compile("\\{\"verbatim\":\"([0-9a-f]*)\"}");

    /** The client takes only a map, so a mark stands for the text until it is written. */
    static final McpJsonMapper VERBATIM =
        (McpJsonMapper)
            Proxy.newProxyInstance(
                Mcp.class.getClassLoader(),
                new Class<?>[] {McpJsonMapper.class},
                (proxy, method, args) -> {
                  Object result = method.invoke(ShopServers.JSON, args);
                  return result instanceof String json
                      ? MARK.matcher(json).replaceAll(mark -> unmark(mark.group(1)))
                      : result;
                });

    private final McpSyncClient client;

    Mcp(McpClientTransport transport) {
      Duration patience = Duration.ofMinutes(2);
      client =
          McpClient.sync(transport)
              .initializationTimeout(patience)
              .requestTimeout(patience)
              .build();
      client.initialize();
    }

    @Override
    public List<Tool> list() {
      return client.listTools().tools();
    }

    @Override
    public String call(String tool, String arguments) {
      Map<String, Object> request = new HashMap<>(Map.of("name", tool));
      request.put("arguments", marked(arguments));
      return ((TextContent)
              client
                  .callTool(ShopServers.JSON.convertValue(request, CallToolRequest.class))
                  .content()
                  .get(0))
          .text();
    }

    @Override
    public void close() {
      client.closeGracefully();
    }

    static Map<String, Object> marked(String arguments) {
      String mark = HexFormat.of().formatHex(arguments.getBytes(UTF_8));
      return arguments.isEmpty() ? null : Map.of("verbatim", mark);
    }

    private static String unmark(String hex) {
      return Matcher.quoteReplacement(new String(HexFormat.of().parseHex(hex), UTF_8));
    }
  }

  /** A plain endpoint has no list, so its caller borrows one. */
  record Endpoint(String url, List<Tool> list) implements Toolbox {
    @Override
    public String call(String tool, String arguments) throws Exception {
      String name = ScriptedModel.JSON.writeValueAsString(tool);
      return ShopHost.post(
          url,
          "{\"name\":" + name + (arguments.isEmpty() ? "" : ",\"arguments\":" + arguments) + "}");
    }
  }
}
