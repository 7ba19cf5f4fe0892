package deliberate.internal.console.runs;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.index.RunFilter;
import deliberate.internal.index.RunIndex;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first page: filters, the chart and the newest runs. */
public record RunListPage(RunSearch search, RunWatcher watcher, String location) {

  /** A search for words reads files, so it is not {@code live}: repeated at each change. */
  public record View(
      FilterForm form,
      RunWatcher.Status status,
      @Nullable OverviewChart chart,
      RunSearch.Found found,
      FilterLinks links,
      String location,
      boolean live) {}

  public record BadFilter(FilterForm form, String complaint) {}

  /** The filters as they were typed. It suggests the tools and rules of {@code all} runs. */
  public record FilterForm(ConsoleExchange exchange, RunOverview all) {
    public List<String> statuses() {
      return RunFilter.STATUSES;
    }

    /** Whether any filter but the words is set. */
    public boolean isNarrowed() {
      return RunFilter.FIELDS.stream().skip(1).anyMatch(name -> !exchange.field(name).isEmpty());
    }
  }

  public void show(ConsoleExchange exchange) throws IOException {
    RunWatcher.Status status = watcher.status();
    RunIndex index = watcher.index();
    RunOverview all = RunOverview.of(index, RunFilter.NONE);
    FilterLinks links = FilterLinks.toRuns(exchange);
    FilterForm form = new FilterForm(exchange, all);
    RunFilter filter;
    try {
      filter = RunFilter.of(exchange::field, Instant.now());
    } catch (IllegalArgumentException e) {
      BadFilter view = new BadFilter(form, String.valueOf(e.getMessage()));
      exchange.page(400, "Runs", "console/runs/badFilter.jte", view);
      return;
    }
    RunOverview overview = filter.narrowsForks() ? RunOverview.of(index, filter) : all;
    RunSearch.Found found = search.page(index, filter, exchange.field("before"));
    boolean live = filter.words().isEmpty();
    OverviewChart chart =
        live && !overview.totals().isEmpty() ? new OverviewChart(overview, links) : null;
    View view = new View(form, status, chart, found, links, location, live);
    exchange.page("Runs", "console/runs/runList.jte", view);
  }
}
