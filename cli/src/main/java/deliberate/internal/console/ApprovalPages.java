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
import deliberate.internal.replay.Html;
import java.io.IOException;
import java.util.List;

/** The inbox of held calls, and the answers to them. */
record ApprovalPages(ApprovalInbox inbox, ConsoleConfig users) implements PageGroup {
  static final Tab TAB = new Tab("Approvals", "/approvals");
  private static final int PAGE_SIZE = 25;

  @Override
  public Tab tab() {
    return TAB;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/approvals", this::inbox),
        Route.get("/approvals/([^/]+)", this::one),
        Route.post("/approvals/([^/]+)/approve", exchange -> answer(exchange, true)),
        Route.post("/approvals/([^/]+)/reject", exchange -> answer(exchange, false)));
  }

  private void inbox(ConsoleExchange exchange) throws IOException {
    List<Approval> pending = inbox.pending();
    Approval answered = inbox.find(exchange.field("answered"));
    int page =
        exchange.field("page").matches("[1-9]\\d{0,5}")
            ? Integer.parseInt(exchange.field("page"))
            : 1;
    List<Approval> shown = pending.stream().skip((page - 1L) * PAGE_SIZE).limit(PAGE_SIZE).toList();
    exchange.page(
        "Approvals",
        html -> {
          html.add(
              "<h1>Approvals</h1><p class=\"note\">Held calls, oldest first."
                  + " An approval lets that exact call run once.</p>");
          if (answered != null) {
            ApprovalCard.standing(answered, html);
          }
          html.add("<div id=\"inbox\" data-live=\"steady\">");
          for (Approval approval : shown) {
            new ApprovalCard(approval, exchange, users).write(html);
          }
          html.add(
              "</div><div class=\"card empty\"><h2>No call is waiting</h2>"
                  + "<p>A call that a rule holds appears here at once.</p></div>");
          pager(page, pending.size(), html);
        });
  }

  private static void pager(int page, int total, Html html) throws IOException {
    html.add("<nav id=\"pager\" class=\"crumbs\" data-live aria-label=\"Paging\"><span>");
    if (page > 1) {
      html.add("<a href=\"/approvals?page={}\">← Older</a>", page - 1);
    }
    html.add("</span>");
    if (total > page * PAGE_SIZE) {
      html.add("<a href=\"/approvals?page={}\">{} newer →</a>", page + 1, total - page * PAGE_SIZE);
    }
    html.add("</nav>");
  }

  private void one(ConsoleExchange exchange) throws IOException {
    Approval approval = named(exchange);
    exchange.page(
        "Approval of " + approval.request().tool(),
        html -> {
          html.add("<h1>Approval</h1><div id=\"approval\" data-live>");
          new ApprovalCard(approval, exchange, users).write(html);
          html.add("</div>");
        });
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
