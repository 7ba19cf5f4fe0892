package deliberate.internal.console;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunReport;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.html.Templates;
import deliberate.internal.record.RunSource;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.replay.ReplayPage;
import gg.jte.Content;
import java.io.IOException;
import java.io.InputStream;

/** One run: its replay, checked afresh each time, and its exact bytes. */
public record RunPages(RunSource runs) {
  static final String REPLAY = "/replay/";

  public record View(String rawPath, Content replay) {}

  /** A run is named by its file or its id. */
  static String fileName(String named) {
    return RunSource.id(named) + RunSource.SUFFIX;
  }

  void replay(ConsoleExchange exchange) throws IOException {
    RunReport run = RunChecker.check(runs, fileName(exchange.segment(0)));
    View view = new View("/raw/" + Templates.segment(run.name()), ReplayPage.body(runs, run));
    exchange.page(RecordDescription.headline(run.counts()), "console/run.jte", view);
  }

  void raw(ConsoleExchange exchange) throws IOException {
    try (InputStream in = runs.open(fileName(exchange.segment(0)))) {
      exchange.send("text/plain", in);
    }
  }
}
