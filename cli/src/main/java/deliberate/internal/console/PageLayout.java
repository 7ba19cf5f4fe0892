package deliberate.internal.console;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.Tab;
import deliberate.internal.html.Templates;
import gg.jte.Content;
import java.util.List;
import java.util.Map;

/** What stands around every page. To someone who may not read, it tells nothing. */
public record PageLayout(PageStatus status) implements ConsoleExchange.Layout {
  /** {@code stamp} is empty on a page that does not keep itself up to date. */
  public record View(String title, List<Tab> tabs, PageStatus.State state, String stamp) {
    public int countOn(Tab tab) {
      return tab == Tab.APPROVALS ? state.pending().size() : 0;
    }
  }

  @Override
  public Content around(ConsoleExchange exchange, String title, Content body) {
    View view =
        new View(
            title + " · Deliberate",
            List.of(),
            new PageStatus.State(List.of(), null, List.of(), null),
            "");
    if (exchange.mayRead()) {
      PageStatus.State state = status.state();
      String waiting = state.pending().isEmpty() ? "" : "(" + state.pending().size() + ") ";
      String stamp = exchange.isChange() ? "" : status.stamp(state, exchange.rawPath());
      view = new View(waiting + view.title(), List.of(Tab.values()), state, stamp);
    }
    return Templates.fill(
        "console/layout.jte", Map.of("exchange", exchange, "view", view, "body", body));
  }
}
