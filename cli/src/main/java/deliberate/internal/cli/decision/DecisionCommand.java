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
import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.decision.text.TypedWords;
import deliberate.internal.link.EngineLink;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A decision that was made exits with 0, whatever its status. */
public final class DecisionCommand extends BaseCommand {
  @Override
  public Integer call() {
    throw CommandException.badInput("decision needs one of: run, compare, flow, lab, resume");
  }

  @Command(description = "Make a decision, and record it.")
  void run(@Mixin RequestOptions options) throws IOException {
    DecisionRequest<String> request = options.request(context);
    show(decisions(options).decide(options.judged(request)));
  }

  @Command(description = "Put one decision to several providers. Nothing runs or is stored.")
  void compare(@Mixin RequestOptions options) throws IOException {
    DecisionRequest<String> request = options.request(context).execute(true);
    Lab.Comparison comparison = decisions(options).lab().compare(request, options.compared());
    print(comparison.toJson(), () -> new DecisionText(terminal).comparison(comparison));
  }

  @Command(description = "Draw the paths that a decision can take, in Mermaid or JSON.")
  void flow(@Mixin RequestOptions options) throws IOException {
    DecisionRequest<String> request = options.request(context);
    Flow flow = decisions(options).lab().flow(request);
    print(flow.toJson(), () -> flow.toMermaid().lines().forEach(terminal::line));
  }

  @Command(description = "Try a decision and show each stage. Nothing runs or is stored.")
  void lab(@Mixin RequestOptions options) throws IOException {
    // A trial runs nothing, so it can always show what the gate would say.
    DecisionRequest<String> request = options.request(context).execute(true);
    Lab.Trial trial = decisions(options).lab().run(options.judged(request));
    print(trial.toJson(), () -> new DecisionText(terminal).trial(trial.result()));
  }

  @Command(description = "Answer a decision that waits for a person.")
  void resume(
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
      @Mixin ActorOptions actor) {
    String verb = TypedWords.among(List.of("approve", "reject", "override"), action);
    if (verb.equals("override") != (choice != null)) {
      throw CommandException.badInput("--action override and --decision go together");
    }
    Decisions decisions = build(Decisions.builder(), tenant);
    ActorOptions.checkMayAnswer(
        context, decisions.find(id).map(DecisionResult::hitl).map(Review::approvalId).orElse(""));
    Answer answer = new Answer(!verb.equals("reject"), actor.name(), false, actor.reason(), choice);
    show(decisions.resume(id, answer));
  }

  private Decisions decisions(RequestOptions options) {
    return build(options.builder(), options.tenant);
  }

  private Decisions build(Decisions.Builder builder, @Nullable String tenant) {
    // Its capabilities pass the gate, which must have the published policy.
    context.configInForce();
    var decisions = EngineLink.using(context.engine().api(DecisionCommand.class), builder::build);
    return tenant == null ? decisions : decisions.forTenant(tenant);
  }

  private void show(DecisionResult<String> result) {
    print(result.toJson(), () -> new DecisionText(terminal).result(result));
  }

  private void print(String json, Runnable plain) {
    if (context.json()) {
      terminal.line(json);
    } else {
      plain.run();
    }
  }

  @Override
  public Exception explain(Exception failure) {
    if (!(failure instanceof DecisionException e)) {
      return failure;
    }
    String message = String.valueOf(e.getMessage());
    boolean refused = e.getCause() instanceof IllegalStateException;
    return e.code() == DecisionException.Code.VALIDATION && !refused
        ? CommandException.badInput(message)
        : CommandException.failed(message);
  }
}
