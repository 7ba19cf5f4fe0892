package deliberate.internal.cli.approvals;

import static deliberate.internal.text.ReadableNumbers.pad;

import deliberate.api.Alternative;
import deliberate.api.Approval;
import deliberate.internal.approval.ApprovalMessages;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.cli.command.TextStyle;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.VisibleText;
import org.jspecify.annotations.Nullable;

/** Approvals on a terminal. Each value stays on its own line, so none can pose as another. */
record ApprovalText(Terminal terminal) {
  private static final int ROW_WIDTH = 100;

  void row(Approval approval) {
    Approval.Request request = approval.request();
    String assignee = request.hold().assignee();
    String marks =
        (approval.repeat() ? "  REPEAT" : "") + (assignee == null ? "" : "  " + assignee);
    String call = VisibleText.clip(request.tool() + " " + request.arguments(), ROW_WIDTH);
    terminal.line(
        approval.id() + "  " + ReadableNumbers.time(approval.created()) + marks + "  " + call);
  }

  void whole(Approval approval) {
    Approval.Request request = approval.request();
    terminal.line(TextStyle.STRONG, ApprovalMessages.standing(approval));
    if (approval.repeat()) {
      String warning = "This is a repeat: the same call was approved and run before.";
      terminal.line(TextStyle.WARNING, warning);
    }
    field("tool", request.tool());
    field("arguments", request.arguments());
    field("task", request.task());
    field("for", ApprovalMessages.who(request.principal()));
    field("conversation", request.conversation());
    field("agent says", request.reasoning().isEmpty() ? "(no reasons given)" : request.reasoning());
    for (Alternative alternative : request.alternatives()) {
      String why = alternative.rejectedReason();
      field("ruled out", alternative.action() + (why == null ? "" : ": " + why));
    }
    if (request.confidence() != null) {
      field("confidence", ReadableNumbers.fraction(request.confidence()) + " (self-reported)");
    }
    field("held by", request.hold().rule());
    field("because", request.hold().reason());
    field("assignee", request.hold().assignee());
    field("choices", String.join(", ", request.choices()));
    field("chosen", approval.answer() == null ? null : approval.answer().choice());
    field("held at", ReadableNumbers.time(approval.created()));
    field("expires", ReadableNumbers.time(approval.expires()));
    field("run", request.runId());
  }

  private void field(String name, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      terminal.labelled(TextStyle.FAINT, pad(name, 14), value);
    }
  }
}
