package deliberate.internal.console.decisions;

import deliberate.decision.DecisionException;
import deliberate.decision.DecisionResult;
import deliberate.decision.Decisions;
import deliberate.decision.History;
import deliberate.decision.Lab;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.ErrorPageException;
import deliberate.internal.console.http.PageGroup;
import deliberate.internal.console.http.Route;
import deliberate.internal.link.EngineApi;
import deliberate.internal.link.EngineLink;
import deliberate.internal.replay.Html;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.yaml.YamlNode;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored decisions, one tenant at a time. Reviews are answered with the other approvals. */
public final class DecisionPages implements PageGroup {
  private static final int MOST_ROWS = 100;
  private static final int MOST_DAYS = 14;

  private final Decisions decisions;
  private final LabPage lab;

  /** {@code defined} is the config's {@code decisions} section. */
  public DecisionPages(EngineApi api, @Nullable YamlNode defined) {
    decisions = EngineLink.using(api, Decisions.builder()::build);
    lab =
        new LabPage(
            decisions.lab(), defined == null ? List.of() : List.copyOf(defined.entries().keySet()));
  }

  @Override
  public Tab tab() {
    return new Tab("Decisions", "/decisions");
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/decisions", this::history),
        Route.get("/decisions/lab", lab::show),
        Route.get("/decisions/(dec_\\w+)", this::one),
        Route.post("/decisions/(dec_\\w+)/evaluate", this::evaluate));
  }

  private void history(ConsoleExchange exchange) throws IOException {
    History history = of(exchange).history();
    List<DecisionResult<String>> all = history.all();
    exchange.page(
        "Decisions",
        html -> {
          html.add(
              """
              <div class="crumbs"><h1>Decisions</h1><a href="/decisions/lab">Try one in the lab</a></div>
              <form class="filters search" action="/decisions"><input name="tenant" value="{}" aria-label="Tenant"
               placeholder="A tenant; empty for the decisions that have none"><button>Show</button></form>
              """,
              exchange.field("tenant"));
          if (all.isEmpty()) {
            html.add(
                "<section class=\"card empty\"><h2>No decisions here</h2><p>Those that an application or <code>deliberate decision run</code> makes will be listed.</p></section>");
            return;
          }
          html.add("<div class=\"pair\">");
          trends(html, history.trends());
          DecisionDrawings.calibration(html, history.calibration());
          html.add("</div>");
          rows(html, exchange, all.size() > MOST_ROWS ? "The newest " + MOST_ROWS : "History", all);
        });
  }

  private static void trends(Html html, History.Trends trends) throws IOException {
    html.add(
        "<section class=\"card\"><h2>{}</h2><table><tr><th>Day (UTC)<th>Made<th>Confidence<th>Reviews<th>Overrides",
        ReadableNumbers.count(trends.total(), "decision"));
    List<History.Day> days = trends.days();
    for (History.Day day : days.subList(Math.max(0, days.size() - MOST_DAYS), days.size())) {
      html.add(
          "<tr><td>{}<td>{}<td>{}<td>{}<td>{}",
          day.date(),
          day.total(),
          ReadableNumbers.fraction(day.meanConfidence()),
          day.reviews(),
          day.overrides());
    }
    html.add("</table></section>");
  }

  private static void rows(
      Html html, ConsoleExchange exchange, String title, List<DecisionResult<String>> results)
      throws IOException {
    html.add(
        "<section class=\"card\"><h2>{}</h2><table><tr><th>When<th>Objective<th>Choice<th>Confidence<th>Status",
        title);
    for (DecisionResult<String> result : results.subList(0, Math.min(MOST_ROWS, results.size()))) {
      html.add(
          "<tr><td>{}<td><a href=\"{}\">{}</a><td><code>{}</code><td>{}<td>",
          ReadableNumbers.time(result.provenance().at()),
          path(exchange, result.id()),
          result.provenance().objective(),
          result.decision(),
          ReadableNumbers.fraction(result.confidence()));
      DecisionDrawings.status(html, result);
    }
    html.add("</table></section>");
  }

  private void one(ConsoleExchange exchange) throws IOException {
    Decisions own = of(exchange);
    if (own.find(exchange.segment(0)).isEmpty()) {
      throw new ErrorPageException(
          404, "There is no such decision", "It was pruned, or is another tenant's.");
    }
    Lab.Trial trial = own.replay(exchange.segment(0));
    DecisionResult<String> result = trial.result();
    List<String> keys =
        result.evidence().stream()
            .filter(one -> one.gap() == null)
            .map(DecisionResult.Evidence::key)
            .toList();
    List<DecisionResult<String>> similar =
        own.history().similar(keys, 11).stream()
            .filter(one -> !one.id().equals(result.id()))
            .toList();
    exchange.page(
        "Decision",
        html -> {
          html.add("<h1>{}</h1>", result.provenance().objective());
          if (result.hitl() != null && result.hitl().state().equals("pending")) {
            html.add(
                "<p class=\"callout held\">It is answered under <a href=\"/approvals\">Approvals</a>, and goes on when its application resumes it.</p>");
          }
          DecisionDrawings.trial(html, trial);
          html.add("<section class=\"card\"><h2>What was the right choice?</h2>");
          evaluationForm(html, exchange, result);
          html.add("</section>");
          if (!similar.isEmpty()) {
            rows(html, exchange, "With the same evidence", similar);
          }
        });
  }

  private static void evaluationForm(
      Html html, ConsoleExchange exchange, DecisionResult<String> result) throws IOException {
    if (!exchange.isApprover()) {
      exchange.explainNoForm(html, "evaluate a decision");
      return;
    }
    exchange.beginForm(html, "/decisions/" + result.id() + "/evaluate", "answer");
    html.add("<input type=\"hidden\" name=\"tenant\" value=\"{}\">", exchange.field("tenant"));
    LabPage.select(
        html,
        "With hindsight",
        "expected",
        result.candidates().stream().map(DecisionResult.Candidate::choice).toList(),
        String.valueOf(result.expected()));
    html.add("<button>Save for calibration</button></form>");
  }

  private void evaluate(ConsoleExchange exchange) throws IOException {
    try {
      of(exchange).history().evaluate(exchange.segment(0), exchange.field("expected"));
    } catch (DecisionException e) {
      throw new ErrorPageException(400, "That was not saved", String.valueOf(e.getMessage()));
    }
    exchange.redirect(path(exchange, exchange.segment(0)));
  }

  private Decisions of(ConsoleExchange exchange) {
    String tenant = exchange.optionalField("tenant");
    return tenant == null ? decisions : decisions.forTenant(tenant);
  }

  private static String path(ConsoleExchange exchange, String id) {
    String tenant = exchange.field("tenant");
    return "/decisions/" + id + (tenant.isEmpty() ? "" : "?tenant=" + Html.segment(tenant));
  }
}
