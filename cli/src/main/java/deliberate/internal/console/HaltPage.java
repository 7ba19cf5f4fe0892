package deliberate.internal.console;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.PageGroup;
import deliberate.internal.console.http.Route;
import deliberate.internal.halt.HaltControl;
import java.io.IOException;
import java.util.List;

/** The halt switch. It names the store, since halting the wrong one stops nothing. */
record HaltPage(HaltControl halts, String store) implements PageGroup {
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
    boolean halted = halts.halted() != null;
    exchange.page(
        "Halt switch",
        html -> {
          html.add(
              """
              <section id="switch" data-live class="card narrow"><h1>Halt switch</h1>
              <p class="callout {}"><b>{}</b></p><p>{}</p><p class="meta">Store: <code>{}</code></p>
              """,
              halted ? "stopped" : "fine",
              halted ? "Calls are halted." : "Calls are running.",
              halted
                  ? "Resuming puts calls before the policy again. Approvals that the halt voided"
                      + " stay void."
                  : "Halting refuses every new tool call of every application on this store, and"
                      + " voids the open approvals. Calls that have started will finish.",
              store);
          if (exchange.isApprover()) {
            exchange.beginForm(html, halted ? "/unhalt" : "/halt", "stack");
            html.add(
                "<label>Reason, for the record<input name=\"reason\" maxlength=\"2000\""
                    + " autocomplete=\"off\"></label><button class=\"{}\">{}</button></form>",
                halted ? "primary" : "danger",
                halted ? "Resume calls" : "Halt every call");
          } else {
            exchange.explainNoForm(html, halted ? "resume calls" : "halt calls");
          }
          html.add("</section>");
        });
  }
}
