package deliberate.internal.cli.approvals;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.approval.ApprovalJson;
import deliberate.internal.approval.ApprovalMessages;
import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.ExitCodes;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** With no subcommand, it lists. */
@Command
public record ApprovalsCommand(CommandContext context) implements Callable<Integer> {
  private static final String ID = "The approval's id, as `approvals list` prints it.";

  @Override
  public Integer call() {
    return list();
  }

  @Command(description = "List the calls that wait for an answer.")
  int list() {
    ApprovalInbox inbox = context.engine().store().inbox();
    List<Approval> pending = inbox.pending();
    if (context.json()) {
      pending.forEach(approval -> context.terminal().json(ApprovalJson.of(approval)));
    } else if (pending.isEmpty()) {
      context
          .terminal()
          .line(
              "No call is waiting"
                  + (context.engine().store().halts().halted() == null
                      ? "."
                      : "; all calls are halted."));
    } else {
      pending.forEach(new ApprovalText(context.terminal())::row);
    }
    return ExitCodes.OK;
  }

  @Command(description = "Show what the agent wants, why, and what it ruled out.")
  int show(@Parameters(paramLabel = "ID", description = ID) String id) {
    Approval approval = find(id);
    if (context.json()) {
      context.terminal().json(ApprovalJson.of(approval));
    } else {
      new ApprovalText(context.terminal()).whole(approval);
    }
    return ExitCodes.OK;
  }

  @Command(description = "Let the call run, once.")
  int approve(
      @Parameters(paramLabel = "ID", description = ID) String id,
      @Mixin ActorOptions actor,
      @Option(
              names = "--choice",
              paramLabel = "CHOICE",
              description = "Another of the request's choices, where it offers some.")
          @Nullable String choice) {
    return answer(id, Answer.approve(actor.name()).withReason(actor.reason).withChoice(choice));
  }

  @Command(description = "Refuse the call. The model is told the reason.")
  int reject(
      @Parameters(paramLabel = "ID", description = ID) String id, @Mixin ActorOptions actor) {
    return answer(id, Answer.reject(actor.name(), actor.reason));
  }

  private int answer(String id, Answer answer) {
    ActorOptions.checkMayAnswer(context, id);
    Approval answered = context.engine().store().inbox().answer(find(id).id(), answer);
    if (context.json()) {
      context.terminal().json(ApprovalJson.of(answered));
    } else {
      context.terminal().line(ApprovalMessages.standing(answered));
    }
    return ExitCodes.OK;
  }

  private Approval find(String id) {
    Approval approval = context.engine().store().inbox().find(id);
    if (approval == null) {
      throw CommandException.failed(
          "there is no approval \"%s\" in %s; `deliberate approvals list` shows the pending ones"
              .formatted(id, context.engine().store().location()));
    }
    return approval;
  }
}
