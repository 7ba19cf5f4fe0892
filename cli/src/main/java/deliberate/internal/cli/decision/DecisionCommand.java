package deliberate.internal.cli.decision;

import deliberate.api.Answer;
import deliberate.decision.DecisionException;
import deliberate.decision.DecisionRequest;
import deliberate.decision.DecisionResult;
import deliberate.decision.DecisionResult.Review;
import deliberate.decision.Decisions;
import deliberate.decision.Flow;
import deliberate.decision.Lab;
import deliberate.internal.cli.approvals.ActorOptions;
import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.ExitCodes;
import deliberate.internal.decision.text.TypedWords;
import deliberate.internal.link.EngineLink;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A decision that was made exits with 0, whatever its status. */
@Command
public record DecisionCommand(CommandContext context) implements Callable<Integer> {
  @Override
  public Integer call() {
    throw CommandException.badInput("decision needs one of: run, compare, flow, lab, resume");
  }

  @Command(description = "Make a decision, and record it.")
  int run(@Mixin RequestOptions options) throws IOException {
    return reporting(
        () -> {
          DecisionRequest<String> request = options.request(context);
          show(decisions(options).decide(options.judged(request)));
        });
  }

  @Command(description = "Put one decision to several providers. Nothing runs or is stored.")
  int compare(@Mixin RequestOptions options) throws IOException {
    return reporting(
        () -> {
          DecisionRequest<String> request = options.request(context);
          Lab.Comparison comparison = decisions(options).lab().compare(request, options.compared());
          print(comparison.toJson(), () -> text().comparison(comparison));
        });
  }

  @Command(description = "Draw the paths that a decision can take, in Mermaid or JSON.")
  int flow(@Mixin RequestOptions options) throws IOException {
    return reporting(
        () -> {
          DecisionRequest<String> request = options.request(context);
          Flow flow = decisions(options).lab().flow(request);
          print(flow.toJson(), () -> flow.toMermaid().lines().forEach(context.terminal()::line));
        });
  }

  @Command(description = "Try a decision and show each stage. Nothing runs or is stored.")
  int lab(@Mixin RequestOptions options) throws IOException {
    return reporting(
        () -> {
          DecisionRequest<String> request = options.request(context);
          Lab.Trial trial = decisions(options).lab().run(options.judged(request));
          print(trial.toJson(), () -> text().trial(trial.result()));
        });
  }

  @Command(description = "Answer a decision that waits for a person.")
  int resume(
      @Parameters(paramLabel = "ID", description = "The decision's id.") String id,
      @Option(
              names = "--action",
              required = true,
              paramLabel = "ACTION",
              description = "approve, reject or override.")
          String action,
      @Option(names = "--decision", paramLabel = "CHOICE", description = "The override's choice.")
          @Nullable String choice,
      @Option(names = "--tenant", paramLabel = "TENANT", description = "Whose decision it is.")
          @Nullable String tenant,
      @Mixin ActorOptions actor)
      throws IOException {
    return reporting(
        () -> {
          String verb = TypedWords.among(List.of("approve", "reject", "override"), action);
          if (verb.equals("override") != (choice != null)) {
            throw CommandException.badInput("--action override and --decision go together");
          }
          Decisions decisions = build(Decisions.builder(), tenant);
          ActorOptions.checkMayAnswer(
              context,
              decisions.find(id).map(DecisionResult::hitl).map(Review::approvalId).orElse(""));
          Answer answer =
              new Answer(!verb.equals("reject"), actor.name(), false, actor.reason(), choice);
          show(decisions.resume(id, answer));
        });
  }

  private Decisions decisions(RequestOptions options) {
    return build(options.builder(), options.tenant);
  }

  private Decisions build(Decisions.Builder builder, @Nullable String tenant) {
    Decisions decisions =
        EngineLink.using(context.engine().api(DecisionCommand.class), builder::build);
    return tenant == null ? decisions : decisions.forTenant(tenant);
  }

  private void show(DecisionResult<String> result) {
    print(result.toJson(), () -> text().result(result));
  }

  private void print(String json, Runnable plain) {
    if (context.json()) {
      context.terminal().line(json);
    } else {
      plain.run();
    }
  }

  private DecisionText text() {
    return new DecisionText(context.terminal());
  }

  private interface Work {
    void run() throws IOException;
  }

  private static int reporting(Work work) throws IOException {
    try {
      work.run();
      return ExitCodes.OK;
    } catch (DecisionException e) {
      String message = String.valueOf(e.getMessage());
      boolean refused = e.getCause() instanceof IllegalStateException;
      throw e.code() == DecisionException.Code.VALIDATION && !refused
          ? CommandException.badInput(message)
          : CommandException.failed(message);
    }
  }
}
