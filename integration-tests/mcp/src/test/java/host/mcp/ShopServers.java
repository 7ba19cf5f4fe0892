package host.mcp;

import deliberate.internal.harness.Shop;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.McpJsonMapperSupplier;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.HttpServletStatelessServerTransport;
import io.modelcontextprotocol.server.transport.HttpServletStreamableServerTransportProvider;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Function;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * The shop's tools behind each kind of server that every supported release of the SDK has. None
 * knows anything of Deliberate.
 */
public final class ShopServers {
  /** Where the stdio server's effects go, since its stdout is the protocol's. */
  public static final String EFFECTS = "effects.log";

  static final McpJsonMapper JSON =
      ServiceLoader.load(McpJsonMapperSupplier.class).findFirst().orElseThrow().get();

  private static final Map<String, Object> TEXT = Map.of("type", "string");

  /** The schemas are closed, so a {@code _deliberation} that is left in fails the SDK's check. */
  public static final List<Tool> TOOLS =
      List.of(
          tool("refund", Map.of("order", TEXT, "amount", Map.of("type", "number"))),
          tool("wipe", Map.of("target", TEXT)),
          tool("ping", Map.of()),
          tool("explode", Map.of()));

  private ShopServers() {}

  /** Serves over stdio. */
  public static void main(String[] args) throws IOException {
    var transport = new StdioServerTransportProvider(JSON, System.in, System.out);
    System.setOut(
        new PrintStream(new FileOutputStream(EFFECTS, true), true, StandardCharsets.UTF_8));
    var server = McpServer.sync(transport);
    TOOLS.forEach(tool -> server.toolCall(tool, (exchange, request) -> run(request)));
    server.build();
  }

  /** Serves each variant, and these others, at its own path, and returns the base URL. */
  static String overHttp(Map<String, HttpServlet> others) throws LifecycleException {
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir("tomcat");
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    Context context = tomcat.addContext("", null);
    Map<String, HttpServlet> servlets = new HashMap<>(others);
    servlets.put("sync", sync("/sync", ShopServers::run));
    servlets.put("catching", sync("/catching", ShopServers::runCatching));
    servlets.put("async", async());
    servlets.put("stateless", stateless());
    servlets.put("stateless-async", statelessAsync());
    servlets.put("endpoint", new Endpoint());
    servlets.forEach(
        (name, servlet) -> {
          Tomcat.addServlet(context, name, servlet).setAsyncSupported(true);
          context.addServletMappingDecoded("/" + name, name);
        });
    tomcat.start();
    return "http://127.0.0.1:" + tomcat.getConnector().getLocalPort();
  }

  public static CallToolResult run(CallToolRequest request) {
    Map<String, Object> args = request.arguments();
    String text =
        switch (request.name()) {
          case "refund" ->
              Shop.refund((String) args.get("order"), ((Number) args.get("amount")).doubleValue());
          case "wipe" -> Shop.wipe((String) args.get("target"));
          case "ping" -> Shop.ping();
          default -> Shop.explode();
        };
    return CallToolResult.builder().addTextContent(text).build();
  }

  /** When a tool throws, this SDK's streaming server sometimes hangs up with no answer. */
  private static CallToolResult runCatching(CallToolRequest request) {
    try {
      return run(request);
    } catch (IllegalStateException e) {
      return CallToolResult.builder().addTextContent(e.getMessage()).isError(true).build();
    }
  }

  private static HttpServlet sync(String path, Function<CallToolRequest, CallToolResult> tools) {
    var transport =
        HttpServletStreamableServerTransportProvider.builder().mcpEndpoint(path).build();
    var server = McpServer.sync(transport);
    TOOLS.forEach(tool -> server.toolCall(tool, (exchange, request) -> tools.apply(request)));
    server.build();
    return transport;
  }

  private static HttpServlet async() {
    var transport =
        HttpServletStreamableServerTransportProvider.builder().mcpEndpoint("/async").build();
    var server = McpServer.async(transport);
    TOOLS.forEach(tool -> server.toolCall(tool, (exchange, request) -> later(request)));
    server.build();
    return transport;
  }

  private static HttpServlet stateless() {
    var transport =
        HttpServletStatelessServerTransport.builder().messageEndpoint("/stateless").build();
    var server = McpServer.sync(transport);
    TOOLS.forEach(tool -> server.toolCall(tool, (context, request) -> run(request)));
    server.build();
    return transport;
  }

  private static HttpServlet statelessAsync() {
    var transport =
        HttpServletStatelessServerTransport.builder().messageEndpoint("/stateless-async").build();
    var server = McpServer.async(transport);
    TOOLS.forEach(tool -> server.toolCall(tool, (context, request) -> later(request)));
    server.build();
    return transport;
  }

  private static Mono<CallToolResult> later(CallToolRequest request) {
    return Mono.fromCallable(() -> run(request)).subscribeOn(Schedulers.parallel());
  }

  private static Tool tool(String name, Map<String, Object> properties) {
    var schema = Map.of("type", "object", "properties", properties, "additionalProperties", false);
    return JSON.convertValue(Map.of("name", name, "inputSchema", schema), Tool.class);
  }

  /** A plain tool endpoint. */
  private static final class Endpoint extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      byte[] body = request.getInputStream().readAllBytes();
      try {
        Object result = run(JSON.readValue(body, CallToolRequest.class));
        response.getWriter().write(JSON.writeValueAsString(result));
      } catch (IllegalStateException e) {
        response.setStatus(500);
        response.getWriter().write(e.getMessage());
      }
    }
  }
}
