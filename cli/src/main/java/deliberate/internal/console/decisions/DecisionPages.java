package deliberate.internal.console.decisions;

import deliberate.decision.DecisionException;
import deliberate.decision.DecisionResult;
import deliberate.decision.Decisions;
import deliberate.decision.Lab;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.console.decisions.NewestDecisions.Position;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.ErrorPageException;
import deliberate.internal.console.runs.ConsoleStories;
import deliberate.internal.console.runs.FilterLinks;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored decisions, one tenant at a time. Reviews are answered with the other approvals. */
public record DecisionPages(Decisions decisions, ApprovalInbox inbox, ConsoleStories stories) {
  private static final int MOST_ALIKE = 10;

  /**
   * {@code alike} is null if its evidence cannot be compared; it holds the newest of {@code
   * alikeCount}.
   */
  public record DecisionView(
      DecisionStory story, FlowDrawing flow, @Nullable List<DecisionRow> alike, long alikeCount) {
    public List<String> choices() {
      return story.result().candidates().stream().map(DecisionResult.Candidate::choice).toList();
    }
  }

  /** The history's addresses, under the tenant and filters that a page was reached with. */
  public static FilterLinks links(ConsoleExchange exchange) {
    return new FilterLinks(exchange, "/decisions", DecisionFilter.FIELDS);
  }

  public void history(ConsoleExchange exchange) throws IOException {
    HistoryScan scan;
    try {
      String before = exchange.optionalField(FilterLinks.BEFORE);
      DecisionFilter filter = DecisionFilter.of(exchange::field, Instant.now());
      scan =
          new HistoryScan(
              filter, before == null ? null : Position.parse(before), answers(exchange));
    } catch (IllegalArgumentException e) {
      exchange.page(
          400,
          "Decisions",
          "console/decisions/badHistoryFilter.jte",
          String.valueOf(e.getMessage()));
      return;
    }
    of(exchange).history().forEach(scan::add);
    exchange.page("Decisions", "console/decisions/history.jte", scan);
  }

  public void one(ConsoleExchange exchange) throws IOException {
    Decisions own = of(exchange);
    if (own.find(exchange.segment(0)).isEmpty()) {
      throw new ErrorPageException(
          404,
          "There is no such decision",
          "It was pruned, or is another tenant's. Under Decisions, give the tenant and search for the id.");
    }
    Lab.Trial trial = own.replay(exchange.segment(0));
    DecisionAnswers answers = answers(exchange);
    DecisionStory story = answers.tellInFull(trial.result());
    SameEvidence evidence = new SameEvidence(trial.result());
    NewestDecisions alike = new NewestDecisions(MOST_ALIKE, answers);
    if (evidence.isComparable()) {
      own.history()
          .forEach(
              other -> {
                if (evidence.isIn(other)) {
                  alike.offer(answers.tell(other));
                }
              });
    }
    var flow = new FlowDrawing(trial.flow(), story.wasTurnedDown());
    var view =
        new DecisionView(
            story, flow, evidence.isComparable() ? alike.rows() : null, alike.offered());
    exchange.page("Decision", "console/decisions/decision.jte", view);
  }

  public void evaluate(ConsoleExchange exchange) throws IOException {
    try {
      of(exchange).history().evaluate(exchange.segment(0), exchange.field("expected"));
    } catch (DecisionException e) {
      throw new ErrorPageException(400, "That was not saved", String.valueOf(e.getMessage()));
    }
    exchange.redirect("/decisions/" + exchange.segment(0) + links(exchange).carried());
  }

  private DecisionAnswers answers(ConsoleExchange exchange) {
    return new DecisionAnswers(of(exchange), inbox, stories.open());
  }

  private Decisions of(ConsoleExchange exchange) {
    String tenant = exchange.optionalField("tenant");
    return tenant == null ? decisions : decisions.forTenant(tenant);
  }
}
