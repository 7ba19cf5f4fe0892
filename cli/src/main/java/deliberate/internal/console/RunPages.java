package deliberate.internal.console;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunReport;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.PageGroup;
import deliberate.internal.console.http.Route;
import deliberate.internal.html.Templates;
import deliberate.internal.record.RunSource;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.replay.ReplayPage;
import gg.jte.Content;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** One run: its replay, checked afresh each time, and its exact bytes. */
public record RunPages(RunSource runs) implements PageGroup {
  static final String REPLAY = "/replay/";

  public record View(String rawPath, Content replay) {}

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
    View view = new View("/raw/" + Templates.segment(run.name()), ReplayPage.body(runs, run));
    exchange.page(RecordDescription.headline(run.counts()), "console/run.jte", view);
  }

  private void raw(ConsoleExchange exchange) throws IOException {
    try (InputStream in = runs.open(fileName(exchange.segment(0)))) {
      exchange.send(200, "text/plain", in);
    }
  }
}
