package deliberate.internal.console;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.halt.HaltControl;
import java.io.IOException;

/** The halt switch. It names the store, since halting the wrong one stops nothing. */
public record HaltPage(HaltControl halts, String store) {
  public record View(boolean halted, String store) {}

  void turn(ConsoleExchange exchange) throws IOException {
    String name = exchange.signedIn().name();
    if (exchange.segment(0).equals("halt")) {
      halts.halt(name, true, exchange.optionalField("reason"));
    } else {
      halts.unhalt(name, true, exchange.optionalField("reason"));
    }
    exchange.redirect("/halt");
  }

  void show(ConsoleExchange exchange) throws IOException {
    exchange.page("Halt switch", "console/halt.jte", new View(halts.halted() != null, store));
  }
}
