package deliberate.internal.cli.approvals;

import deliberate.api.Alternative;
import deliberate.api.Approval;
import deliberate.internal.approval.Wording;
import deliberate.internal.cli.Style;
import deliberate.internal.cli.Terminal;
import deliberate.internal.text.Visible;
import deliberate.internal.text.Words;
import org.jspecify.annotations.Nullable;

/** Approvals on a terminal. Each value stays on its own line, so none can pose as another. */
record ApprovalText(Terminal terminal) {
  private static final int ROW_WIDTH = 100;

  void row(Approval approval) {
    Approval.Request request = approval.request();
    String assignee = request.hold().assignee();
    terminal.line(
        approval.id()
            + "  "
            + Words.time(approval.created())
            + (approval.repeat() ? "  REPEAT" : "")
            + (assignee == null ? "" : "  " + assignee)
            + "  "
            + Visible.clip(request.tool() + " " + request.arguments(), ROW_WIDTH));
  }

  void whole(Approval approval) {
    Approval.Request request = approval.request();
    terminal.out().println(terminal.paint(Style.STRONG, Wording.standing(approval)));
    if (approval.repeat()) {
      String warning = "This is a repeat: the same call was approved and run before.";
      terminal.out().println(terminal.paint(Style.WARNING, warning));
    }
    field("tool", request.tool());
    field("arguments", request.arguments());
    field("task", request.task());
    field("for", Wording.who(request.principal()));
    field("conversation", request.conversation());
    field("agent says", request.reasoning().isEmpty() ? "(no reasons given)" : request.reasoning());
    for (Alternative alternative : request.alternatives()) {
      String why = alternative.rejectedReason();
      field("ruled out", alternative.action() + (why == null ? "" : ": " + why));
    }
    if (request.confidence() != null) {
      field("confidence", Words.fraction(request.confidence()) + " (self-reported)");
    }
    field("held by", request.hold().rule());
    field("because", request.hold().reason());
    field("assignee", request.hold().assignee());
    field("choices", String.join(", ", request.choices()));
    field("chosen", approval.answer() == null ? null : approval.answer().choice());
    field("held at", Words.time(approval.created()));
    field("expires", Words.time(approval.expires()));
    field("run", request.runId());
  }

  private void field(String name, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      terminal
          .out()
          .println(terminal.paint(Style.FAINT, Words.pad(name, 14)) + Visible.line(value));
    }
  }
}
