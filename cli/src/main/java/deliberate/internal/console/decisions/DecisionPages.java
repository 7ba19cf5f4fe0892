package deliberate.internal.console.decisions;

import deliberate.decision.DecisionException;
import deliberate.decision.DecisionResult;
import deliberate.decision.Decisions;
import deliberate.decision.History;
import deliberate.decision.Lab;
import deliberate.internal.config.Node;
import deliberate.internal.console.Exchange;
import deliberate.internal.console.Problem;
import deliberate.internal.console.Route;
import deliberate.internal.console.Section;
import deliberate.internal.decision.Archive;
import deliberate.internal.decision.OwnEngine;
import deliberate.internal.decision.Tally;
import deliberate.internal.engine.Engine;
import deliberate.internal.replay.Html;
import deliberate.internal.text.Words;
import java.io.IOException;
import java.util.List;

/** The stored decisions, one tenant at a time. Reviews are answered with the other approvals. */
public final class DecisionPages implements Section {
  private static final int MOST_ROWS = 100;
  private static final int MOST_DAYS = 14;

  private final Decisions decisions;
  private final LabPage lab;

  public DecisionPages(Engine engine) {
    decisions = OwnEngine.build(Decisions.builder(), engine.api(DecisionPages.class));
    Node defined = engine.config().decisions();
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

  private void history(Exchange exchange) throws IOException {
    List<DecisionResult<String>> all = of(exchange).history().all();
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
          trends(html, Tally.of(all));
          Drawings.calibration(html, Archive.calibration(all));
          html.add("</div>");
          rows(html, exchange, all.size() > MOST_ROWS ? "The newest " + MOST_ROWS : "History", all);
        });
  }

  private static void trends(Html html, History.Trends trends) throws IOException {
    html.add(
        "<section class=\"card\"><h2>{}</h2><table><tr><th>Day (UTC)<th>Made<th>Confidence<th>Reviews<th>Overrides",
        Words.count(trends.total(), "decision"));
    List<History.Day> days = trends.days();
    for (History.Day day : days.subList(Math.max(0, days.size() - MOST_DAYS), days.size())) {
      html.add(
          "<tr><td>{}<td>{}<td>{}<td>{}<td>{}",
          day.date(),
          day.total(),
          Words.fraction(day.meanConfidence()),
          day.reviews(),
          day.overrides());
    }
    html.add("</table></section>");
  }

  private static void rows(
      Html html, Exchange exchange, String title, List<DecisionResult<String>> results)
      throws IOException {
    html.add(
        "<section class=\"card\"><h2>{}</h2><table><tr><th>When<th>Objective<th>Choice<th>Confidence<th>Status",
        title);
    for (DecisionResult<String> result : results.subList(0, Math.min(MOST_ROWS, results.size()))) {
      html.add(
          "<tr><td>{}<td><a href=\"{}\">{}</a><td><code>{}</code><td>{}<td>",
          Words.time(result.provenance().at()),
          path(exchange, result.id()),
          result.provenance().objective(),
          result.decision(),
          Words.fraction(result.confidence()));
      Drawings.status(html, result);
    }
    html.add("</table></section>");
  }

  private void one(Exchange exchange) throws IOException {
    Decisions own = of(exchange);
    if (own.find(exchange.segment(0)).isEmpty()) {
      throw new Problem(404, "There is no such decision", "It was pruned, or is another tenant's.");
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
          Drawings.trial(html, trial);
          html.add("<section class=\"card\"><h2>What was the right choice?</h2>");
          evaluationForm(html, exchange, result);
          html.add("</section>");
          if (!similar.isEmpty()) {
            rows(html, exchange, "With the same evidence", similar);
          }
        });
  }

  private static void evaluationForm(Html html, Exchange exchange, DecisionResult<String> result)
      throws IOException {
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
        Archive.choices(result),
        String.valueOf(result.expected()));
    html.add("<button>Save for calibration</button></form>");
  }

  private void evaluate(Exchange exchange) throws IOException {
    try {
      of(exchange).history().evaluate(exchange.segment(0), exchange.field("expected"));
    } catch (DecisionException e) {
      throw new Problem(400, "That was not saved", String.valueOf(e.getMessage()));
    }
    exchange.redirect(path(exchange, exchange.segment(0)));
  }

  private Decisions of(Exchange exchange) {
    String tenant = exchange.optionalField("tenant");
    return tenant == null ? decisions : decisions.forTenant(tenant);
  }

  private static String path(Exchange exchange, String id) {
    String tenant = exchange.field("tenant");
    return "/decisions/" + id + (tenant.isEmpty() ? "" : "?tenant=" + Html.segment(tenant));
  }
}
