package host.endpoints;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.decision.DecisionDefinition;
import deliberate.decision.DecisionRequest;
import deliberate.decision.Decisions;
import deliberate.decision.Providers;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

/** A tool endpoint that answers in each way that a servlet can, and a decision's capability. */
@RestController
@EnableAutoConfiguration
public class Endpoints {
  private static final String TEXT = "order 7 is in Zürich";

  @PostMapping("/tools/plain")
  String plain() {
    return TEXT;
  }

  @PostMapping("/tools/writer")
  void writer(HttpServletResponse response) throws IOException {
    response.setContentType("text/plain");
    response.getWriter().write(TEXT);
  }

  @PostMapping("/tools/later")
  Callable<String> later() {
    return () -> TEXT;
  }

  @PostMapping("/tools/completed")
  void completed(HttpServletRequest request, HttpServletResponse unused) {
    AsyncContext async = request.startAsync();
    async.start(
        () -> {
          try {
            async.getResponse().getOutputStream().write(TEXT.getBytes(UTF_8));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          async.complete();
        });
  }

  /** It never ends, so a filter that held it back would keep the client waiting. */
  @PostMapping("/tools/events")
  SseEmitter events() throws IOException {
    SseEmitter events = new SseEmitter(0L);
    events.send("first");
    return events;
  }

  @PostMapping("/tools/error")
  void error(HttpServletResponse response) throws IOException {
    response.sendError(404, TEXT);
  }

  @PostMapping("/tools/large")
  String large() {
    return TEXT + " ".repeat(17 << 20);
  }

  @PostMapping("/decide")
  String decide() {
    var restock =
        DecisionDefinition.of("restock", "Keep the shelf full", List.of("wait", "order"))
            .capability("order", "stock.order");
    Decisions decisions =
        Decisions.builder()
            .define(restock)
            .model(Providers.mock("order", 1))
            .capability("stock.order", call -> TEXT)
            .build();
    return decisions.decide(DecisionRequest.named("restock").execute(true)).toJson();
  }

  public static void main(String[] args) {
    SpringApplication.run(Endpoints.class, args);
  }
}
