package deliberate.internal.console;

import deliberate.api.Approval;
import deliberate.internal.approval.AnswerRefusedException;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.approval.Approvers;
import deliberate.internal.approval.OpenApproval;
import deliberate.internal.config.ConsoleConfig;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.ErrorPageException;
import deliberate.internal.console.runs.ConsoleStories;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The inbox of held calls, and the answers to them. */
public record ApprovalPages(ApprovalInbox inbox, Approvers approvers, ConsoleStories stories) {

  private static final int PAGE_SIZE = 25;

  /** A call whose stored document has more characters is shown only on its own page. */
  private static final int LARGE = 250_000;

  /** A call in the inbox. A large one has no card. */
  public record Entry(OpenApproval call, @Nullable ApprovalCard card) {}

  /** A page of the inbox; {@code newer} counts the calls on the pages after it. */
  public record View(@Nullable ApprovalCard answered, List<Entry> cards, int page, int newer) {}

  void list(ConsoleExchange exchange) throws IOException {
    List<OpenApproval> pending = inbox.listPending();
    Approval answered = inbox.find(exchange.field("answered"));
    String typed = exchange.field("page");
    int page = typed.matches("[1-9]\\d{0,5}") ? Integer.parseInt(typed) : 1;
    List<Entry> cards =
        pending.stream()
            .skip((page - 1L) * PAGE_SIZE)
            .limit(PAGE_SIZE)
            .flatMap(call -> Stream.ofNullable(entry(call, exchange)))
            .toList();
    ApprovalCard justAnswered = answered == null ? null : card(answered, exchange);
    View view = new View(justAnswered, cards, page, pending.size() - page * PAGE_SIZE);
    exchange.page("Approvals", "console/approvals/inbox.jte", view);
  }

  void one(ConsoleExchange exchange) throws IOException {
    Approval approval = named(exchange);
    String title = "Approval of " + approval.request().tool();
    exchange.page(title, "console/approvals/approval.jte", card(approval, exchange));
  }

  /** Null if it has been answered since it was listed. */
  private @Nullable Entry entry(OpenApproval call, ConsoleExchange exchange) {
    if (call.size() > LARGE) {
      return new Entry(call, null);
    }
    Approval approval = inbox.find(call.id());
    return approval == null || approval.state() != Approval.State.PENDING
        ? null
        : new Entry(call, card(approval, exchange));
  }

  private ApprovalCard card(Approval approval, ConsoleExchange exchange) {
    return new ApprovalCards(approvers, stories.open(), exchange).card(approval);
  }

  void answer(ConsoleExchange exchange) throws IOException {
    boolean approved = exchange.segment(1).equals("approve");
    Approval approval = named(exchange);
    ConsoleConfig.User user = exchange.signedIn();
    if (!approvers.mayAnswer(user, approval)) {
      String assignee = approval.request().hold().assignee();
      throw new ErrorPageException(
          403, "That is not yours to answer", "It is assigned to " + assignee + ".");
    }
    String choice = approved ? exchange.optionalField("choice") : null;
    String reason = exchange.optionalField("reason");
    try {
      approvers.answer(user, approval, approved, reason, choice);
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
