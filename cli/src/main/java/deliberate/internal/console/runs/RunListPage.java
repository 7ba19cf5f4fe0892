package deliberate.internal.console.runs;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.PageGroup;
import deliberate.internal.console.http.Route;
import deliberate.internal.record.RunSource;
import deliberate.internal.replay.Html;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** The first page: filters, the chart and the newest runs. */
public final class RunListPage implements PageGroup {
  private final RunSource source;
  private final RunIndex index;
  private final Clock clock;
  private final RunSearch search;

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
    RunFilter filter;
    try {
      filter = RunFilter.of(exchange::field, clock.instant());
    } catch (IllegalArgumentException e) {
      exchange.page(
          400,
          "Runs",
          html -> {
            form(exchange, snapshot.overview(), html);
            html.add(
                "<p class=\"callout stopped\" role=\"alert\">{}</p>",
                String.valueOf(e.getMessage()));
          });
      return;
    }
    RunOverview overview =
        filter.narrowsCells() ? RunOverview.of(snapshot.runs(), filter) : snapshot.overview();
    RunSearch.Found found = search.page(snapshot, filter, exchange.field("before"));
    RunListLinks links = new RunListLinks(exchange);
    exchange.page(
        "Runs",
        html -> {
          form(exchange, snapshot.overview(), html);
          // A search for words reads files, so it is not repeated at each change.
          html.add(filter.words().isEmpty() ? "<div id=\"runs\" data-live>" : "<div id=\"runs\">");
          notices(snapshot, html);
          if (filter.words().isEmpty() && !overview.totals().isEmpty()) {
            new OverviewChart(overview, links, html).write();
          }
          rows(found, snapshot, html);
          pager(found, snapshot, links, html);
          html.add("</div>");
        });
  }

  private static void form(ConsoleExchange exchange, RunOverview all, Html html)
      throws IOException {
    boolean narrowed =
        RunFilter.FIELDS.stream().skip(1).anyMatch(name -> !exchange.field(name).isEmpty());
    html.add(
        """
        <h1 class="unseen">Runs</h1><form class="filters" action="/" role="search">
        <div class="search"><input type="search" name="q" value="{}" aria-label="Search" \
        placeholder="Search tasks, arguments, results and ids">
        <button class="primary">Search</button></div>
        <details{}><summary>Filters</summary><div class="fields">
        <label>Status<select name="status"><option value="">any</option>""",
        exchange.field("q"),
        narrowed ? " open" : "");
    for (String status : RunFilter.STATUSES) {
      boolean chosen = status.equalsIgnoreCase(exchange.field("status"));
      html.add("<option{}>{}</option>", chosen ? " selected" : "", status);
    }
    html.add(
        """
        </select></label>
        <label>Tool<input name="tool" value="{}" list="tools" placeholder="any"></label>
        <label>Rule<input name="rule" value="{}" list="rules" placeholder="any"></label>
        <label>User<input name="user" value="{}" placeholder="any"></label>
        <label>Since<input name="since" value="{}" placeholder="7d, or a date"></label>
        <label>Until<input name="until" value="{}" placeholder="now"></label>
        """,
        exchange.field("tool"),
        exchange.field("rule"),
        exchange.field("user"),
        exchange.field("since"),
        exchange.field("until"));
    if (narrowed || !exchange.field("q").isEmpty()) {
      html.add("<a href=\"/\">Clear</a>");
    }
    html.add("</div></details></form>");
    suggestions("tools", all.tools(), html);
    suggestions("rules", all.rules(), html);
  }

  private static void suggestions(String id, List<Map.Entry<String, Long>> names, Html html)
      throws IOException {
    html.add("<datalist id=\"{}\">", id);
    for (Map.Entry<String, Long> name : names) {
      html.add("<option value=\"{}\">", name.getKey());
    }
    html.add("</datalist>");
  }

  private static void notices(RunIndex.Snapshot snapshot, Html html) throws IOException {
    if (snapshot.outage() != null) {
      html.add("<p class=\"callout held\">This list may be out of date: {}</p>", snapshot.outage());
    }
    if (snapshot.counted() < snapshot.runs().size()) {
      html.add(
          "<p class=\"note\">The chart counts the newest {} runs{}.</p>",
          OverviewChart.figure(snapshot.counted()),
          snapshot.behind() ? " so far" : "");
    }
  }

  private void rows(RunSearch.Found found, RunIndex.Snapshot snapshot, Html html)
      throws IOException {
    if (snapshot.runs().isEmpty()) {
      html.add(
          """
          <div class="card empty"><h2>No runs yet</h2><p>Start an application with
          <code>-javaagent:deliberate.jar</code>, and its tool calls appear here as they happen.</p>
          <p>Reading <code>{}</code></p></div>""",
          source.location());
    } else if (found.rows().isEmpty()) {
      html.add(
          "<div class=\"card empty\"><h2>No run matches{}</h2>"
              + "<p>One call has to meet every filter. <a href=\"/\">Show all runs</a></p></div>",
          found.cutShort() ? " so far" : "");
    } else {
      html.add("<ol class=\"card runs\" aria-label=\"Runs, newest first\">");
      for (RunRow row : found.rows()) {
        row.write(html);
      }
      html.add("</ol>");
    }
  }

  private static void pager(
      RunSearch.Found found, RunIndex.Snapshot snapshot, RunListLinks links, Html html)
      throws IOException {
    html.add("<nav class=\"crumbs\" aria-label=\"Paging\"><span>");
    if (!links.exchange().field("before").isEmpty()) {
      html.add("<a href=\"{}\">← Newest</a>", links.with());
    }
    html.add(
        "</span><span class=\"meta\">{}{} stored · times are UTC</span><span>",
        found.cutShort() ? "Searched " + OverviewChart.figure(found.searched()) + " of " : "",
        OverviewChart.figure(snapshot.runs().size()));
    if (found.next() != null) {
      html.add(
          "<a rel=\"next\" href=\"{}\">{} →</a>",
          links.with("before", found.next()),
          found.cutShort() ? "Search further" : "Older");
    }
    html.add("</span></nav>");
  }
}
