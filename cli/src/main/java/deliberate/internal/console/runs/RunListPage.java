package deliberate.internal.console.runs;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.index.ListPosition;
import deliberate.internal.index.RunFilter;
import deliberate.internal.index.RunIndex;
import deliberate.internal.index.StatusFilter;
import deliberate.internal.text.ReadableNumbers;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The first page: filters, the chart and the runs that were last active. */
public record RunListPage(ConsoleStories stories, RunSearch search) {

  /** {@code chart} is null where the index cannot count just what the filter takes. */
  public record View(
      FilterForm form,
      RunFilter filter,
      RunWatcher.Status status,
      @Nullable OverviewChart chart,
      RunSearch.Found found,
      FilterLinks links,
      String location) {
    /** A search for words may read many files, so it is not repeated at each change. */
    public boolean isLive() {
      return filter.words().isEmpty();
    }

    /** How many runs and calls match, as far as that is known. */
    public String count() {
      if (filter.equals(RunFilter.NONE)) {
        return runs(status.runs());
      }
      String count;
      if (!links.exchange().field(FilterLinks.BEFORE).isEmpty()) {
        count = "Older runs that match";
      } else {
        boolean exact = found.countedAll() && !status.behind();
        count =
            (exact ? "" : "At least ")
                + runs(found.runs())
                + (found.runs() == 1 ? " matches" : " match");
      }
      return chart == null
          ? count
          : count + " · " + OverviewChart.calls(chart.overview().calls()) + " in all";
    }

    /** The times as they were understood; empty if none was given. */
    public String period() {
      return filter.times().words();
    }

    public String order() {
      return filter.equals(RunFilter.NONE) ? "latest activity first" : "latest match first";
    }

    private static String runs(long count) {
      return ReadableNumbers.grouped(count) + (count == 1 ? " run" : " runs");
    }
  }

  public RunListPage(ConsoleStories stories) {
    this(stories, new RunSearch(stories.runs(), stories.watcher()::checked));
  }

  public record BadFilter(FilterForm form, String complaint) {}

  /** The filters as they were typed. It suggests the tools and rules of {@code all} runs. */
  public record FilterForm(ConsoleExchange exchange, RunOverview all) {
    public record Status(String value, String label, boolean isChosen) {}

    public List<Status> statuses() {
      String chosen = exchange.field("status");
      return Stream.of(StatusFilter.values())
          .map(status -> new Status(status.value, status.label, status.isNamed(chosen)))
          .toList();
    }

    /** Whether any filter but the words is set. */
    public boolean isNarrowed() {
      return RunFilter.FIELDS.stream().skip(1).anyMatch(name -> !exchange.field(name).isEmpty());
    }
  }

  public void show(ConsoleExchange exchange) throws IOException {
    RunWatcher.Status status = stories.watcher().status();
    RunIndex index = stories.watcher().index();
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
    ListPosition before = ListPosition.parse(exchange.field(FilterLinks.BEFORE));
    RunSearch.Found found = search.page(index, filter, before, stories.open());
    OverviewChart chart = null;
    if (filter.isCounted()) {
      RunOverview overview = filter.equals(RunFilter.NONE) ? all : RunOverview.of(index, filter);
      chart = overview.totals().isEmpty() ? null : new OverviewChart(overview, links);
    }
    View view = new View(form, filter, status, chart, found, links, stories.runs().location());
    exchange.page("Runs", "console/runs/runList.jte", view);
  }
}
