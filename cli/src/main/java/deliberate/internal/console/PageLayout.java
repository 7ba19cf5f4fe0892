package deliberate.internal.console;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.Tab;
import deliberate.internal.html.Templates;
import gg.jte.Content;
import java.util.List;
import java.util.Map;

/** What stands around every page. To someone who may not read, it tells nothing. */
public record PageLayout(PageStatus status) implements ConsoleExchange.Layout {
  /** {@code behind} says that reading the page again would not bring it up to date. */
  public record View(
      String title, List<Tab> tabs, PageStatus.State state, String stamp, boolean behind) {
    /** How many calls are held; empty for none. */
    public String waiting() {
      if (state.outage() != null) {
        return "?";
      }
      return state.pending().isEmpty() ? "" : String.valueOf(state.pending().size());
    }

    /** What a window in the background must still show. */
    public String titlePrefix() {
      return (waiting().isEmpty() ? "" : "(" + waiting() + ") ")
          + (state.halt() == null ? "" : "Halted · ");
    }
  }

  @Override
  public Content around(ConsoleExchange exchange, String title, Content body) {
    return Templates.fill(
        "console/layout.jte",
        Map.of("exchange", exchange, "view", view(exchange, title), "body", body));
  }

  private View view(ConsoleExchange exchange, String title) {
    if (!exchange.mayRead()) {
      String outage = exchange.isUserUnknown() ? "your sign-in cannot be checked" : null;
      return new View(title, List.of(), PageStatus.State.unknown(outage), "", false);
    }
    PageStatus.State state = status.state();
    String path = exchange.address().split("\\?", -1)[0];
    // A new sign-in changes the page's forms.
    String stamp = status.stamp(state, path) + "." + exchange.csrf().hashCode();
    return new View(title, List.of(Tab.values()), state, stamp, status.isBehind(path));
  }
}
