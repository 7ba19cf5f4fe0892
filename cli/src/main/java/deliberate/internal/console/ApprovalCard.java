package deliberate.internal.console;

import deliberate.api.Approval;
import deliberate.internal.approval.ApprovalMessages;
import deliberate.internal.html.Templates;
import deliberate.internal.redaction.Redaction;
import deliberate.internal.replay.RecordDescription.Fact;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One held call, and whether whoever looks at it may answer. */
public record ApprovalCard(Approval approval, boolean mayAnswer, boolean assigneeIsListed) {
  public String state() {
    return approval.state().name().toLowerCase(Locale.ROOT);
  }

  public String path() {
    return "/approvals/" + approval.id();
  }

  public String runPath() {
    return RunPages.REPLAY + Templates.segment(RunPages.fileName(approval.request().runId()));
  }

  public boolean hidesSecret() {
    return approval.request().arguments().contains(Redaction.MARK);
  }

  /** Those that are known. */
  public List<Fact> facts() {
    Approval.Request request = approval.request();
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
    return switch (approval.state()) {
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
