package deliberate.internal.console;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.internal.approval.AnswerRefusedException;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.approval.Approvers;
import deliberate.internal.approval.OpenApproval;
import deliberate.internal.config.ConsoleConfig;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.ErrorPageException;
import deliberate.internal.console.runs.ConsoleStories;
import deliberate.internal.text.CallName;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The inbox of held calls, and the answers to them. */
public record ApprovalPages(ApprovalInbox inbox, Approvers approvers, ConsoleStories stories) {

  /** A call whose stored document has more characters is shown only on its own page. */
  private static final int LARGE = 250_000;

  /** The arguments of such a call, by which it is known once it is closed. */
  private static final int LARGE_ARGUMENTS = 100_000;

  /** A call in the inbox. A large one is only listed, and has no card while it waits. */
  public record Entry(@Nullable OpenApproval large, @Nullable ApprovalCard card) {}

  public record View(List<Entry> cards, InboxWindow window, int waiting) {}

  void list(ConsoleExchange exchange) throws IOException {
    List<OpenApproval> pending = inbox.listPending();
    String shown = exchange.field("shown") + "," + exchange.field("answered");
    var window =
        InboxWindow.of(pending, name -> name.equals("shown") ? shown : exchange.field(name));
    Map<String, OpenApproval> large =
        pending.stream()
            .filter(call -> call.size() > LARGE)
            .collect(Collectors.toMap(OpenApproval::id, call -> call));
    ApprovalCards maker = cards(exchange);
    List<Entry> cards =
        window.ids().stream()
            .flatMap(id -> Stream.ofNullable(entry(id, large.get(id), maker)))
            .toList();
    exchange.setSource(window.source());
    exchange.page(
        "Approvals", "console/approvals/inbox.jte", new View(cards, window, pending.size()));
  }

  void one(ConsoleExchange exchange) throws IOException {
    Approval approval = named(exchange);
    String title = "Approval of " + VisibleText.clip(CallName.of(approval), 80);
    exchange.page(title, "console/approvals/approval.jte", cards(exchange).card(approval));
  }

  /** Null if it is not in the store. */
  private @Nullable Entry entry(String id, @Nullable OpenApproval large, ApprovalCards maker) {
    if (large != null) {
      return new Entry(large, null);
    }
    Approval approval = inbox.find(id);
    if (approval == null) {
      return null;
    }
    Approval.Request call = approval.request();
    int size = call.arguments().length();
    return new Entry(
        approval.state() != Approval.State.PENDING && size > LARGE_ARGUMENTS
            ? new OpenApproval(id, call.tool(), approval.created(), approval.expires(), size)
            : null,
        maker.card(approval));
  }

  private ApprovalCards cards(ConsoleExchange exchange) {
    return new ApprovalCards(approvers, stories.open(), exchange);
  }

  void answer(ConsoleExchange exchange) throws IOException {
    boolean approved = exchange.segment(1).equals("approve");
    Approval approval = named(exchange);
    ConsoleConfig.User user = exchange.signedIn();
    if (!approvers.mayAnswer(user, approval)) {
      String assignee = approval.request().hold().assignee();
      throw new ErrorPageException(
          403,
          "That is not yours to answer",
          CallName.of(approval) + " is assigned to " + assignee + ".");
    }
    String choice = approved ? exchange.optionalField("choice") : null;
    String reason = exchange.optionalField("reason");
    try {
      approvers.answer(user, approval, approved, reason, choice);
    } catch (AnswerRefusedException e) {
      // A script is told, as ever, that this request was not the one that answered.
      Answer given = exchange.hasBearer() ? null : named(exchange).answer();
      if (given == null
          || !given.equals(new Answer(approved, user.name(), true, given.reason(), choice))) {
        throw new ErrorPageException(409, "Your answer was not taken", e.getMessage() + ".");
      }
    }
    exchange.redirect(
        Objects.requireNonNullElse(
            exchange.ownPath("back"), "/approvals?answered=" + approval.id()));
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
