package deliberate.internal.console.runs;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.PageGroup;
import deliberate.internal.console.http.Route;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first page: filters, the chart and the newest runs. */
public final class RunListPage implements PageGroup {
  private final RunSource source;
  private final RunIndex index;
  private final Clock clock;
  private final RunSearch search;

  /** A search for words reads files, so it is not {@code live}: repeated at each change. */
  public record View(
      FilterForm form,
      RunIndex.Snapshot snapshot,
      @Nullable OverviewChart chart,
      RunSearch.Found found,
      RunListLinks links,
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

  public RunListPage(RunSource source, RunIndex index, Clock clock) {
    this.source = source;
    this.index = index;
    this.clock = clock;
    search = new RunSearch(source);
  }

  @Override
  public Tab tab() {
    return new Tab("Runs", "/");
  }

  @Override
  public List<Route> routes() {
    return List.of(Route.get("/", this::show));
  }

  private void show(ConsoleExchange exchange) throws IOException {
    RunIndex.Snapshot snapshot = index.snapshot();
    RunListLinks links = new RunListLinks(exchange);
    FilterForm form = new FilterForm(exchange, snapshot.overview());
    RunFilter filter;
    try {
      filter = RunFilter.of(exchange::field, clock.instant());
    } catch (IllegalArgumentException e) {
      exchange.page(
          400,
          "Runs",
          "console/runs/badFilter.jte",
          new BadFilter(form, String.valueOf(e.getMessage())));
      return;
    }
    RunOverview overview =
        filter.narrowsGroups() ? RunOverview.of(snapshot.runs(), filter) : snapshot.overview();
    RunSearch.Found found = search.page(snapshot, filter, exchange.field("before"));
    boolean live = filter.words().isEmpty();
    OverviewChart chart =
        live && !overview.totals().isEmpty() ? new OverviewChart(overview, links) : null;
    exchange.page(
        "Runs",
        "console/runs/runList.jte",
        new View(form, snapshot, chart, found, links, source.location(), live));
  }
}
