package deliberate.internal.console;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.halt.HaltControl;
import deliberate.internal.store.StoreException;
import deliberate.internal.thread.DaemonThreads;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;

/** The halt switch. It names the store, since halting the wrong one stops nothing. */
public record HaltPage(HaltControl halts, String store, Consumer<String> warnings) {
  private static final Duration VOIDING = Duration.ofSeconds(1);

  public record View(boolean halted, String store) {}

  void turn(ConsoleExchange exchange) throws IOException {
    String name = exchange.signedIn().name();
    if (exchange.segment(0).equals("halt")) {
      halts.turnOn(name, true, exchange.optionalField("reason"));
      DaemonThreads.runFor("deliberate-void-approvals", VOIDING, this::voidOpenApprovals);
    } else {
      halts.unhalt(name, true, exchange.optionalField("reason"));
    }
    exchange.redirect("/halt");
  }

  /** With thousands open, it goes on after the page has said that calls are halted. */
  private void voidOpenApprovals() {
    try {
      halts.voidOpenApprovals(done -> {});
    } catch (StoreException e) {
      warnings.accept(
          "calls are halted, but some approvals are still listed as open: " + e.getMessage());
    }
  }

  void show(ConsoleExchange exchange) throws IOException {
    exchange.page("Halt switch", "console/halt.jte", new View(halts.halted() != null, store));
  }
}
