package deliberate.internal.console;

import deliberate.internal.check.RunChecker;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.runs.ConsoleLinks;
import deliberate.internal.console.runs.ConsoleStories;
import deliberate.internal.record.RunSource;
import deliberate.internal.replay.ReplayPage;
import java.io.IOException;
import java.io.InputStream;

/** One run: its replay, checked afresh each time, its numbered lines, and its exact bytes. */
public record RunPages(RunSource runs, ConsoleStories stories) {
  static final String REPLAY = "/replay/";

  public record View(ReplayPage replay, ConsoleLinks links) {}

  /** A run is named by its file or its id. */
  static String fileName(String named) {
    return RunSource.id(named) + RunSource.SUFFIX;
  }

  void replay(ConsoleExchange exchange) throws IOException {
    String name = fileName(exchange.segment(0));
    ConsoleLinks links = ConsoleLinks.keepingFilters(exchange);
    ReplayPage page = ReplayPage.of(runs, RunChecker.check(runs, name), stories.open(), links);
    stories.watcher().checked(page.run());
    exchange.page(page.summary().headline(), "console/run.jte", new View(page, links));
  }

  void lines(ConsoleExchange exchange) throws IOException {
    NumberedLines lines = NumberedLines.read(runs, fileName(exchange.segment(0)), exchange);
    exchange.page("Raw records", "console/numberedLines.jte", lines);
  }

  void raw(ConsoleExchange exchange) throws IOException {
    try (InputStream in = runs.open(fileName(exchange.segment(0)))) {
      exchange.send("text/plain", in);
    }
  }
}
