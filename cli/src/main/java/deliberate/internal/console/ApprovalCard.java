package deliberate.internal.console;

import deliberate.api.Approval;
import deliberate.internal.approval.ApprovalMessages;
import deliberate.internal.approval.DecisionReview;
import deliberate.internal.console.runs.ConsoleLinks;
import deliberate.internal.redaction.Redaction;
import deliberate.internal.replay.RecordDescription.Fact;
import deliberate.internal.story.ApprovalAccount;
import deliberate.internal.story.StoryStep;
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
    ApprovalAccount account,
    boolean mayAnswer,
    boolean mayApprove,
    @Nullable String assigneeWarning) {
  public Approval approval() {
    return account.ending().approval();
  }

  public String state() {
    return account.state().word();
  }

  /** Null unless the approval is a decision's review. */
  public @Nullable DecisionReview review() {
    return DecisionReview.of(approval());
  }

  public String path() {
    return "/approvals/" + approval().id();
  }

  /** The hold's line in its run, or just the run if its line has not been looked up. */
  public String runPath() {
    StoryStep hold = account.story().hold();
    return hold != null
        ? pathOf(hold)
        : ConsoleLinks.PLAIN.run(RunPages.fileName(approval().request().runId()));
  }

  public static String pathOf(StoryStep step) {
    return ConsoleLinks.PLAIN.run(step.place().run()) + "#" + step.place().anchor();
  }

  public @Nullable String conversationPath() {
    Approval.Request request = approval().request();
    return request.conversation() == null
        ? null
        : ConsoleLinks.PLAIN.conversation(
            RunPages.fileName(request.runId()), request.conversation());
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
    return account.tone().cssClass();
  }

  private static Fact fact(String label, @Nullable String text) {
    return new Fact(label, Objects.requireNonNullElse(text, ""));
  }
}
