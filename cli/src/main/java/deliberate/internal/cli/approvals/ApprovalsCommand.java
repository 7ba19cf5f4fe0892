package deliberate.internal.cli.approvals;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.internal.approval.ApprovalJson;
import deliberate.internal.approval.ApprovalMessages;
import deliberate.internal.approval.ApprovalProgress;
import deliberate.internal.approval.Approvers;
import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.runs.IndexedRuns;
import deliberate.internal.config.ConsoleConfig;
import deliberate.internal.record.RunSource;
import deliberate.internal.story.ApprovalAccount;
import deliberate.internal.story.CallStories;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** With no subcommand, it lists. */
public final class ApprovalsCommand extends BaseCommand {
  private static final String ID = "The approval's id, as `approvals list` prints it.";

  @Override
  public Integer call() {
    list();
    return OK;
  }

  @Command(description = "List the calls that wait for an answer.")
  void list() {
    // One at a time, since each may take many megabytes.
    Iterator<Approval> pending = context.inbox().readPending().iterator();
    if (context.json()) {
      pending.forEachRemaining(approval -> terminal.json(ApprovalJson.of(approval)));
    } else if (!pending.hasNext()) {
      boolean halted = context.engine().store().halts().halted() != null;
      terminal.line("No call is waiting" + (halted ? "; all calls are halted." : "."));
    } else {
      pending.forEachRemaining(new ApprovalText(terminal)::row);
    }
  }

  @Command(description = "Show what the agent wants, why, and what it ruled out.")
  void show(@Parameters(paramLabel = "ID", description = ID) String id) {
    Approval approval = find(id);
    if (context.json()) {
      terminal.json(ApprovalJson.of(approval));
    } else {
      new ApprovalText(terminal).whole(account(approval), assigneeWarning(approval));
    }
  }

  @Command(description = "Let the call run, once.")
  void approve(
      @Parameters(paramLabel = "ID", description = ID) String id,
      @Mixin ActorOptions actor,
      @Option(
              names = "--choice",
              paramLabel = "CHOICE",
              description = "Another of the request's choices, where it offers some.")
          @Nullable String choice) {
    answer(id, Answer.approve(actor.name()).withReason(actor.reason).withChoice(choice));
  }

  @Command(description = "Refuse the call. The model is told the reason.")
  void reject(
      @Parameters(paramLabel = "ID", description = ID) String id, @Mixin ActorOptions actor) {
    answer(id, Answer.reject(actor.name(), actor.reason));
  }

  private void answer(String id, Answer answer) {
    ActorOptions.checkMayAnswer(context, id);
    Approval answered = context.inbox().answer(find(id).id(), answer);
    printResult(ApprovalJson.of(answered), ApprovalMessages.standing(answered));
  }

  private ApprovalAccount account(Approval approval) {
    if (approval.state() == Approval.State.PENDING) {
      return ApprovalAccount.ofHeld(approval);
    }
    RunSource runs = context.runs();
    try (IndexedRuns index = new IndexedRuns(runs, false, terminal)) {
      ApprovalProgress progress = context.inbox().progress(approval.id());
      return ApprovalAccount.of(approval, progress, new CallStories(runs, index));
    }
  }

  /** Without users in the config there may be no console, and an assignee is only a label. */
  private @Nullable String assigneeWarning(Approval approval) {
    ConsoleConfig console = context.config().console();
    boolean hasUsers = !console.users().isEmpty() || console.oidc() != null;
    return hasUsers && approval.state() == Approval.State.PENDING
        ? new Approvers(context.inbox(), () -> console).assigneeWarning(approval)
        : null;
  }

  private Approval find(String id) {
    Approval approval = context.inbox().find(id);
    if (approval == null) {
      throw CommandException.failed(
          "there is no approval \"%s\" in %s; `deliberate approvals list` shows the held calls"
              .formatted(id, context.engine().store().location()));
    }
    return approval;
  }
}
