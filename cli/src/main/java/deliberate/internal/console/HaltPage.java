package deliberate.internal.console;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.ErrorPageException;
import deliberate.internal.halt.HaltControl;
import deliberate.internal.halt.HaltScope;
import deliberate.internal.halt.NarrowHalt;
import deliberate.internal.store.StoreException;
import deliberate.internal.thread.DaemonThreads;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The halt switch. It names the store, since halting the wrong one stops nothing. */
public record HaltPage(HaltControl halts, String store, Consumer<String> warnings) {
  private static final Duration VOIDING = Duration.ofSeconds(1);

  public record View(boolean halted, List<NarrowHalt> narrow, String store) {}

  void turn(ConsoleExchange exchange) throws IOException {
    String name = exchange.signedIn().name();
    var scope =
        new HaltScope(
            exchange.optionalField("service"),
            exchange.optionalField("tool"),
            exchange.optionalField("principal"));
    if (scope.isAll() && Stream.of("service", "tool", "principal").anyMatch(exchange::hasField)) {
      throw new ErrorPageException(400, "Nothing was changed", "Name a service, a tool or a user.");
    }
    if (exchange.segment(0).equals("halt")) {
      halts.turnOn(scope, name, true, exchange.optionalField("reason"));
      DaemonThreads.runFor("deliberate-void-approvals", VOIDING, () -> voidOpenApprovals(scope));
    } else {
      halts.unhalt(scope, name, true, exchange.optionalField("reason"));
    }
    exchange.redirect("/halt");
  }

  /** With thousands open, it goes on after the page has said that calls are halted. */
  private void voidOpenApprovals(HaltScope scope) {
    try {
      halts.voidOpenApprovals(scope, done -> {});
    } catch (StoreException e) {
      warnings.accept(
          "calls are halted, but some approvals are still listed as open: " + e.getMessage());
    }
  }

  void show(ConsoleExchange exchange) throws IOException {
    exchange.page(
        "Halt switch", "console/halt.jte", new View(halts.halted() != null, halts.narrow(), store));
  }
}
