package host.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Answer;
import deliberate.api.Deliberate;
import deliberate.internal.harness.Jdk;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.modern.McpSchema;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Has calls held by Java servers and by the HTTP proxy, leaves some of them, and approves all. */
public final class HeldCallsHost {
  private static final String META =
      "'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28',"
          + "'io.modelcontextprotocol/clientCapabilities':{}}";
  private static final String MODERN =
      "Mcp-Method: tools/call\r\nMcp-Name: refund\r\nMCP-Protocol-Version: 2026-07-28\r\n";

  private HeldCallsHost() {}

  /** Takes the path of the jar. */
  public static void main(String[] args) throws Exception {
    // Tomcat's threads would keep a failed host alive.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              failure.printStackTrace();
              System.exit(1);
            });
    String servers = ShopServers.overHttp(Map.of("modern", ModernShop.servlet()));
    String java = Jdk.current().home().resolve("bin/java").toString();
    Process proxy =
        new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-jar",
                args[0],
                "proxy",
                "--listen",
                "127.0.0.1:0",
                "--upstream",
                servers + "/endpoint")
            .start();
    try {
      for (String server : new String[] {"sync", "stateless", "modern"}) {
        String url = servers + "/" + server;
        String headers =
            server.equals("sync") ? session(url) : server.equals("modern") ? MODERN : "";
        stay(post(url, headers, refund(server + "-stayed")));
        hangUp(post(url, headers, refund(server + "-left")));
        if (!server.equals("modern")) {
          cancel(url, headers, post(url, headers, refund(server + "-cancelled")));
        }
      }
      deploy(servers + "/modern");
      String front = ShopHost.addressOf(proxy);
      stay(post(front, "", "{'name':'refund','arguments':{'order':'proxy-stayed','amount':900}}"));
      hangUp(post(front, "", "{'name':'refund','arguments':{'order':'proxy-left','amount':900}}"));
      hangUp(post(front, "", refund("proxy-mcp-left")));
      // Time enough for a call that must not run to do so.
      Thread.sleep(1_000);
    } finally {
      proxy.destroy();
      proxy.waitFor();
    }
    System.exit(0);
  }

  private static void stay(Socket call) throws Exception {
    approve(held());
    System.out.println("ANSWER " + read(call).replaceAll("\\s+", " "));
  }

  private static void hangUp(Socket call) throws Exception {
    String approval = held();
    call.close();
    approve(approval);
  }

  private static void cancel(String url, String headers, Socket call) throws Exception {
    String approval = held();
    read(
        post(
            url,
            headers,
            "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':7}}"));
    approve(approval);
    read(call);
  }

  private static void deploy(String url) throws Exception {
    var tool = ModernShop.client(url, McpJsonDefaults.getMapper()).tool(ModernShop.DEPLOY);
    var test = tool.arguments(Map.of("env", "test"));
    var first = CompletableFuture.supplyAsync(test::callOnce);
    approve(held());
    String state = ((McpSchema.InputRequiredResult) first.get()).requestState();
    try {
      tool.arguments(Map.of("env", "production")).requestState(state).call();
    } catch (RuntimeException refused) {
      System.out.println("CHANGED " + refused.getMessage());
    }
    test.requestState(state).call();
  }

  private static String held() throws InterruptedException {
    while (Deliberate.approvals().pending().isEmpty()) {
      Thread.sleep(50);
    }
    return Deliberate.approvals().pending().get(0).id();
  }

  private static void approve(String approval) {
    Deliberate.approvals().answer(approval, Answer.approve("tester"));
  }

  private static String session(String url) throws IOException {
    String hello =
        "{'jsonrpc':'2.0','id':0,'method':'initialize','params':{'protocolVersion':'2025-06-18',"
            + "'capabilities':{},'clientInfo':{'name':'test','version':'1'}}}";
    return read(post(url, "", hello)).replaceAll("(?s).*(Mcp-Session-Id: \\S+).*", "$1\r\n");
  }

  private static String refund(String order) {
    return ("{'jsonrpc':'2.0','id':7,'method':'tools/call','params':{'name':'refund',"
            + "'arguments':{'order':'%s','amount':900},%s}}")
        .formatted(order, META);
  }

  /** On a socket, so that the client can hang up. */
  private static Socket post(String url, String headers, String body) throws IOException {
    URI address = URI.create(url);
    Socket socket = new Socket(address.getHost(), address.getPort());
    String request =
        ("POST /%s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\nContent-Type: application/json\r\n"
                + "Accept: application/json, text/event-stream\r\n%sContent-Length: %d\r\n\r\n%s")
            .formatted(
                address.getPath().replace("/", ""),
                address.getAuthority(),
                headers,
                body.length(),
                body.replace('\'', '"'));
    socket.getOutputStream().write(request.getBytes(UTF_8));
    return socket;
  }

  private static String read(Socket socket) throws IOException {
    try (socket) {
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
