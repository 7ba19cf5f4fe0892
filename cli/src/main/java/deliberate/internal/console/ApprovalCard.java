package deliberate.internal.console;

import deliberate.api.Approval;
import deliberate.internal.approval.ApprovalEnding;
import deliberate.internal.approval.ApprovalMessages;
import deliberate.internal.approval.DecisionReview;
import deliberate.internal.html.Templates;
import deliberate.internal.redaction.Redaction;
import deliberate.internal.replay.RecordDescription.Fact;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One held call, how it ended, and what whoever looks at it may do.
 *
 * @param mayApprove false on their own call, which they may only reject
 */
public record ApprovalCard(
    ApprovalEnding ending,
    boolean mayAnswer,
    boolean mayApprove,
    @Nullable String assigneeWarning) {
  public Approval approval() {
    return ending.approval();
  }

  public String state() {
    return ending.word();
  }

  /** Null unless the approval is a decision's review. */
  public @Nullable DecisionReview review() {
    return DecisionReview.of(approval());
  }

  public String path() {
    return "/approvals/" + approval().id();
  }

  public String runPath() {
    return RunPages.REPLAY + Templates.segment(RunPages.fileName(approval().request().runId()));
  }

  public boolean hidesSecret() {
    return approval().request().arguments().contains(Redaction.MARK);
  }

  /** Those that are known. */
  public List<Fact> facts() {
    Approval.Request request = approval().request();
    return Stream.of(
            fact("Task", request.task()),
            fact("For", ApprovalMessages.who(request.principal())),
            fact("Conversation", request.conversation()),
            fact("Held by rule", request.hold().rule()),
            fact("Assigned to", request.hold().assignee()))
        .filter(fact -> !fact.text().isBlank())
        .toList();
  }

  public String tone() {
    return switch (approval().state()) {
      case PENDING -> "held";
      case APPROVED, USED -> "fine";
      case REJECTED -> "stopped";
      case EXPIRED, VOIDED -> "unknown";
    };
  }

  private static Fact fact(String label, @Nullable String text) {
    return new Fact(label, Objects.requireNonNullElse(text, ""));
  }
}
