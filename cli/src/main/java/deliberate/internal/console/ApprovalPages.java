package deliberate.internal.console;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.internal.approval.AnswerRefusedException;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.config.ConsoleConfig;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.ErrorPageException;
import deliberate.internal.console.http.PageGroup;
import deliberate.internal.console.http.Route;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The inbox of held calls, and the answers to them. */
public record ApprovalPages(ApprovalInbox inbox, ConsoleConfig users) implements PageGroup {
  static final Tab TAB = new Tab("Approvals", "/approvals");
  private static final int PAGE_SIZE = 25;

  /** A page of the inbox; {@code newer} counts the calls on the pages after it. */
  public record View(
      @Nullable ApprovalCard answered, List<ApprovalCard> cards, int page, int newer) {}

  @Override
  public Tab tab() {
    return TAB;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/approvals", this::list),
        Route.get("/approvals/([^/]+)", this::one),
        Route.post("/approvals/([^/]+)/approve", exchange -> answer(exchange, true)),
        Route.post("/approvals/([^/]+)/reject", exchange -> answer(exchange, false)));
  }

  private void list(ConsoleExchange exchange) throws IOException {
    List<Approval> pending = inbox.pending();
    Approval answered = inbox.find(exchange.field("answered"));
    int page =
        exchange.field("page").matches("[1-9]\\d{0,5}")
            ? Integer.parseInt(exchange.field("page"))
            : 1;
    View view =
        new View(
            answered == null ? null : card(answered, exchange),
            pending.stream()
                .skip((page - 1L) * PAGE_SIZE)
                .limit(PAGE_SIZE)
                .map(approval -> card(approval, exchange))
                .toList(),
            page,
            pending.size() - page * PAGE_SIZE);
    exchange.page("Approvals", "console/approvals/inbox.jte", view);
  }

  private void one(ConsoleExchange exchange) throws IOException {
    Approval approval = named(exchange);
    exchange.page(
        "Approval of " + approval.request().tool(),
        "console/approvals/approval.jte",
        card(approval, exchange));
  }

  private ApprovalCard card(Approval approval, ConsoleExchange exchange) {
    return new ApprovalCard(
        approval,
        exchange.isApprover() && ApprovalInbox.mayAnswer(exchange.signedIn(), approval, users));
  }

  private void answer(ConsoleExchange exchange, boolean approved) throws IOException {
    Approval approval = named(exchange);
    ConsoleConfig.User user = exchange.signedIn();
    if (!ApprovalInbox.mayAnswer(user, approval, users)) {
      throw new ErrorPageException(
          403,
          "That is not yours to answer",
          "It is assigned to " + approval.request().hold().assignee() + ".");
    }
    String choice = approved ? exchange.optionalField("choice") : null;
    try {
      inbox.answer(
          approval.id(),
          new Answer(approved, user.name(), true, exchange.optionalField("reason"), choice));
    } catch (AnswerRefusedException e) {
      throw new ErrorPageException(409, "Your answer was not taken", e.getMessage() + ".");
    }
    exchange.redirect("/approvals?answered=" + approval.id());
  }

  private Approval named(ConsoleExchange exchange) {
    Approval approval = inbox.find(exchange.segment(0));
    if (approval == null) {
      throw new ErrorPageException(
          404, "There is no such approval", "Check its id, and the console's store.");
    }
    return approval;
  }
}
