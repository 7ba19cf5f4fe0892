package deliberate.internal.console;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.PageGroup;
import deliberate.internal.console.http.Route;
import deliberate.internal.halt.HaltControl;
import java.io.IOException;
import java.util.List;

/** The halt switch. It names the store, since halting the wrong one stops nothing. */
public record HaltPage(HaltControl halts, String store) implements PageGroup {
  public record View(boolean halted, String store) {}

  @Override
  public Tab tab() {
    return new Tab("Halt switch", "/halt");
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/halt", this::show),
        Route.post("/halt", exchange -> turn(exchange, true)),
        Route.post("/unhalt", exchange -> turn(exchange, false)));
  }

  private void turn(ConsoleExchange exchange, boolean halt) throws IOException {
    String name = exchange.signedIn().name();
    if (halt) {
      halts.halt(name, true, exchange.optionalField("reason"));
    } else {
      halts.unhalt(name, true, exchange.optionalField("reason"));
    }
    exchange.redirect("/halt");
  }

  private void show(ConsoleExchange exchange) throws IOException {
    exchange.page("Halt switch", "console/halt.jte", new View(halts.halted() != null, store));
  }
}
