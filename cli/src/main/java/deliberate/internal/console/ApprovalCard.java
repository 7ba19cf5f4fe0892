package deliberate.internal.console;

import deliberate.api.Alternative;
import deliberate.api.Approval;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.approval.ApprovalMessages;
import deliberate.internal.config.ConsoleConfig;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.redaction.Redaction;
import deliberate.internal.replay.Html;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One held call. Its arguments are never cut, folded or scrolled, and the buttons come last. */
record ApprovalCard(Approval approval, ConsoleExchange exchange, ConsoleConfig users) {
  static void standing(Approval approval, Html html) throws IOException {
    html.add(
        "<p class=\"callout {}\" role=\"status\"><a href=\"/approvals/{}\"><code>{}</code></a>"
            + " {}.</p>",
        tone(approval),
        approval.id(),
        VisibleText.clip(approval.request().tool(), 80),
        ApprovalMessages.standing(approval));
  }

  void write(Html html) throws IOException {
    Approval.Request request = approval.request();
    html.add(
        """
        <article id="{}" class="card approval {}"><header><h2><code>{}</code></h2>
        <span class="badge">{}</span></header><p class="because">{}</p>
        """,
        approval.id(),
        tone(approval),
        VisibleText.line(request.tool()),
        approval.state().name().toLowerCase(Locale.ROOT),
        Objects.requireNonNullElse(request.hold().reason(), ""));
    if (approval.repeat()) {
      html.add(
          "<p class=\"callout stopped\"><b>This is a repeat.</b>"
              + " The same call was approved and run before.</p>");
    }
    html.add("<div class=\"paths\"><div class=\"chosen\"><h3>What will run</h3>");
    arguments(request.arguments(), html);
    html.add("</div><div><h3>The agent's reasons, self-reported</h3>");
    reasons(request, html);
    html.add("</div></div><dl class=\"facts\">");
    fact("Task", request.task(), html);
    fact("For", ApprovalMessages.who(request.principal()), html);
    fact("Conversation", request.conversation(), html);
    fact("Held by rule", request.hold().rule(), html);
    fact("Assigned to", request.hold().assignee(), html);
    html.add(
        """
        </dl><p class="meta">Held {} UTC · expires {} UTC · <a href="/replay/{}">Its run</a>
        · <a href="/approvals/{}">{}</a></p>
        """,
        ReadableNumbers.time(approval.created()),
        ReadableNumbers.time(approval.expires()),
        Html.segment(RunPages.fileName(request.runId())),
        approval.id(),
        approval.id());
    actions(html);
    html.add("</article>\n");
  }

  private static void arguments(String json, Html html) throws IOException {
    List<RecordDescription.Fact> arguments = RecordDescription.arguments(json);
    html.add("<dl class=\"arguments\">");
    for (RecordDescription.Fact argument : arguments) {
      html.add("<dt>{}</dt><dd>{}</dd>", VisibleText.line(argument.label()), argument.text());
    }
    html.add("</dl>");
    if (arguments.isEmpty()) {
      html.add("<p class=\"meta\">It has no arguments.</p>");
    }
    if (json.contains(Redaction.MARK)) {
      html.add(
          "<p class=\"callout held\">{} hides a secret. The tool will get the real value.</p>",
          Redaction.MARK);
    }
  }

  private static void reasons(Approval.Request request, Html html) throws IOException {
    if (request.reasoning().isBlank()) {
      html.add("<p class=\"meta\">It gave none.</p>");
    } else {
      html.add("<blockquote>{}</blockquote>", request.reasoning());
    }
    for (Alternative alternative : request.alternatives()) {
      html.add(
          "<p><span class=\"meta\">Ruled out</span> <code>{}</code><br>{}</p>",
          alternative.action(),
          Objects.requireNonNullElse(alternative.rejectedReason(), ""));
    }
    if (request.confidence() != null) {
      html.add(
          "<p class=\"meta\">Confidence {}</p>", ReadableNumbers.fraction(request.confidence()));
    }
  }

  private void actions(Html html) throws IOException {
    ConsoleConfig.User user = exchange.user();
    html.add("<div class=\"actions\">");
    if (approval.state() != Approval.State.PENDING) {
      html.add("<p class=\"note\">{}.</p>", ApprovalMessages.standing(approval));
    } else if (user == null || !exchange.isApprover()) {
      exchange.explainNoForm(html, "answer");
    } else if (!ApprovalInbox.mayAnswer(user, approval, users)) {
      html.add("<p class=\"note\">Only its assignee can answer.</p>");
    } else {
      form(html);
    }
    html.add("</div>");
  }

  private void form(Html html) throws IOException {
    String path = "/approvals/" + approval.id();
    exchange.beginForm(html, path + "/reject", "answer");
    List<String> choices = approval.request().choices();
    if (!choices.isEmpty()) {
      html.add("<label>Choice<select name=\"choice\"><option value=\"\">As proposed</option>");
      for (String choice : choices) {
        html.add("<option value=\"{}\">{}</option>", choice, choice);
      }
      html.add("</select></label>");
    }
    // A text area, so that Enter in it answers nothing.
    html.add(
        """
        <label>Reason (the model is told it if you reject)\
        <textarea name="reason" rows="1" maxlength="2000"></textarea></label>
        <button class="reject">Reject</button>
        <button class="primary" formaction="{}/approve">Approve</button></form>
        """,
        path);
  }

  private static void fact(String label, @Nullable String text, Html html) throws IOException {
    if (text != null && !text.isBlank()) {
      html.add("<dt>{}</dt><dd>{}</dd>", label, text);
    }
  }

  private static String tone(Approval approval) {
    return switch (approval.state()) {
      case PENDING -> "held";
      case APPROVED, USED -> "fine";
      case REJECTED -> "stopped";
      case EXPIRED, VOIDED -> "unknown";
    };
  }
}
