package deliberate.internal.console;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunReport;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.PageGroup;
import deliberate.internal.console.http.Route;
import deliberate.internal.record.RunSource;
import deliberate.internal.replay.Html;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.replay.ReplayPage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** One run: its replay, checked afresh each time, and its exact bytes. */
record RunPages(RunSource runs) implements PageGroup {
  static final String REPLAY = "/replay/";

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get(REPLAY + "([^/]+)", this::replay), Route.get("/raw/([^/]+)", this::raw));
  }

  /** A run is named by its file or its id. */
  static String fileName(String named) {
    return RunSource.id(named) + RunSource.SUFFIX;
  }

  private void replay(ConsoleExchange exchange) throws IOException {
    RunReport run = RunChecker.check(runs, fileName(exchange.segment(0)));
    exchange.page(
        RecordDescription.headline(run.tally()),
        html -> {
          html.add(
              "<nav class=\"crumbs\" aria-label=\"Run\"><a href=\"/\">← All runs</a>"
                  + "<a href=\"/raw/{}\">Raw records</a></nav><div id=\"run\" data-live>",
              Html.segment(run.name()));
          ReplayPage.body(runs, run, html);
          html.add("</div>");
        });
  }

  private void raw(ConsoleExchange exchange) throws IOException {
    try (InputStream in = runs.open(fileName(exchange.segment(0)))) {
      exchange.send(200, "text/plain", in);
    }
  }
}
