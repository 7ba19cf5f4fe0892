package deliberate.internal.console.decisions;

import deliberate.decision.Calibration;
import deliberate.decision.DecisionException;
import deliberate.decision.DecisionResult;
import deliberate.decision.Decisions;
import deliberate.decision.History;
import deliberate.decision.Lab;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.ErrorPageException;
import deliberate.internal.html.Templates;
import java.io.IOException;
import java.util.List;

/** The stored decisions, one tenant at a time. Reviews are answered with the other approvals. */
public record DecisionPages(Decisions decisions) {
  private static final int MOST_ROWS = 100;
  private static final int MOST_DAYS = 14;

  public record HistoryView(
      long total,
      List<History.Day> days,
      Calibration calibration,
      String heading,
      List<DecisionResult<String>> newest) {}

  public record DecisionView(
      Lab.Trial trial, List<String> choices, List<DecisionResult<String>> similar) {
    public boolean isWaiting() {
      return trial.result().hitl() != null && trial.result().hitl().state().equals("pending");
    }
  }

  public void history(ConsoleExchange exchange) throws IOException {

    History history = of(exchange).history();
    List<DecisionResult<String>> all = history.all();
    History.Trends trends = history.trends();
    List<History.Day> days = trends.days();
    HistoryView view =
        new HistoryView(
            trends.total(),
            days.subList(Math.max(0, days.size() - MOST_DAYS), days.size()),
            history.calibration(),
            all.size() > MOST_ROWS ? "The newest " + MOST_ROWS : "History",
            all.subList(0, Math.min(MOST_ROWS, all.size())));
    exchange.page("Decisions", "console/decisions/history.jte", view);
  }

  public void one(ConsoleExchange exchange) throws IOException {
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
    var choices = result.candidates().stream().map(DecisionResult.Candidate::choice).toList();
    exchange.page(
        "Decision", "console/decisions/decision.jte", new DecisionView(trial, choices, similar));
  }

  public void evaluate(ConsoleExchange exchange) throws IOException {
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

  /** A decision's page, under the tenant that is being shown. */
  public static String path(ConsoleExchange exchange, String id) {
    String tenant = exchange.field("tenant");
    return "/decisions/" + id + (tenant.isEmpty() ? "" : "?tenant=" + Templates.segment(tenant));
  }
}
