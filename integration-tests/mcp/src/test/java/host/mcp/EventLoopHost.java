package host.mcp;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** A server on one thread that must not block, as under WebFlux. Its wipe never ends. */
public final class EventLoopHost implements McpStatelessServerTransport {
  private final Scheduler loop = Schedulers.newSingle("loop", true);
  private McpStatelessServerHandler handler;

  public static void main(String[] args) throws InterruptedException {
    EventLoopHost host = new EventLoopHost();
    CountDownLatch wiping = new CountDownLatch(1);
    McpServer.async(host)
        .toolCall(ShopServers.TOOLS.get(0), (context, call) -> Mono.just(ShopServers.run(call)))
        .toolCall(
            ShopServers.TOOLS.get(1),
            (context, call) -> Mono.fromRunnable(wiping::countDown).then(Mono.never()))
        .build();
    Disposable held = host.call("refund", Map.of("order", "A", "amount", 900)).subscribe();
    Disposable endless = host.call("wipe", Map.of("target", "x")).subscribe();
    wiping.await();
    endless.dispose();
    host.call("refund", Map.of("order", "B", "amount", 9)).block(Duration.ofMinutes(2));
    System.out.println(held.isDisposed() ? "ANSWERED" : "STILL WAITING");

    // A thread that stayed would pin the class loader of an application that is undeployed.
    held.dispose();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().matches("deliberate-mcp.*|boundedElastic-evictor.*")) {
        thread.join(Duration.ofMinutes(1).toMillis());
        if (thread.isAlive()) {
          throw new IllegalStateException(thread.getName() + " is still there");
        }
      }
    }
    System.out.println("NO THREAD IS LEFT");
  }

  @Override
  public void setMcpHandler(McpStatelessServerHandler handler) {
    this.handler = handler;
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }

  private Mono<JSONRPCResponse> call(String tool, Map<String, Object> arguments) {
    var request = new JSONRPCRequest("tools/call", 1, Map.of("name", tool, "arguments", arguments));
    return Mono.defer(() -> handler.handleRequest(McpTransportContext.EMPTY, request))
        .subscribeOn(loop);
  }
}
