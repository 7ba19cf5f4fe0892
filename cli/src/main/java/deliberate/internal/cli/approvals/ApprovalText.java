package deliberate.internal.cli.approvals;

import static deliberate.internal.text.ReadableNumbers.pad;

import deliberate.api.Alternative;
import deliberate.api.Approval;
import deliberate.internal.approval.ApprovalEnding;
import deliberate.internal.approval.ApprovalMessages;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.cli.command.TextStyle;
import deliberate.internal.story.ApprovalAccount;
import deliberate.internal.story.StoryStep;
import deliberate.internal.text.CallName;
import deliberate.internal.text.ReadableNumbers;
import org.jspecify.annotations.Nullable;

/** Approvals on a terminal. Each value stays on its own line, so none can pose as another. */
record ApprovalText(Terminal terminal) {
  void row(Approval approval) {
    Approval.Request request = approval.request();
    String assignee = request.hold().assignee();
    String marks =
        (approval.repeat() ? "  REPEAT" : "") + (assignee == null ? "" : "  " + assignee);
    String call = CallName.of(approval);
    terminal.line(
        approval.id() + "  " + ReadableNumbers.time(approval.created()) + marks + "  " + call);
  }

  void whole(ApprovalAccount account, @Nullable String assigneeWarning) {
    ApprovalEnding ending = account.ending();
    Approval approval = ending.approval();
    Approval.Request request = approval.request();
    terminal.line(TextStyle.STRONG, ApprovalMessages.standing(approval, ending.progress()));
    if (approval.repeat()) {
      String warning = "This is a repeat: the same call was approved and run before.";
      terminal.line(TextStyle.WARNING, warning);
    }
    if (assigneeWarning != null) {
      terminal.line(TextStyle.WARNING, assigneeWarning);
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
    field("held at", ReadableNumbers.time(approval.created()) + " UTC");
    field("expires", ReadableNumbers.time(approval.expires()) + " UTC");
    field("answer", ending.answer());
    field("their reason", ending.reason());
    field("their choice", ending.choice());
    field("result", ending.consequence());
    field("outcome", account.outcome());
    field("warning", account.story().warning());
    field("id", approval.id());
    field("run", request.runId());
    runOf("answered in", account.answer());
    runOf("closed in", account.lapse());
    runOf("executed in", account.sequel());
  }

  private void runOf(String name, @Nullable StoryStep step) {
    field(name, step == null ? null : step.place().runId());
  }

  private void field(String name, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      terminal.labelled(TextStyle.FAINT, pad(name, 14), value);
    }
  }
}
