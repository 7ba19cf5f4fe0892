package deliberate.internal.cli.policy;

import deliberate.api.Principal;
import deliberate.api.Verdict;
import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.ExitCodes;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.config.NamedTools;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.policy.ConversationHistory;
import deliberate.internal.policy.DescribedCall;
import deliberate.internal.policy.Effect;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.Policy;
import deliberate.internal.policy.PolicyInput;
import deliberate.internal.policy.PolicySimulator;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.text.ReadableNumbers;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "simulate", description = "Show which recorded verdicts this policy would change.")
final class SimulateCommand implements Callable<Integer> {
  private final CommandContext context;
  private final Map<String, ConversationHistory> conversations = new HashMap<>();
  private final Set<String> tools = new TreeSet<>();
  private ConversationHistory runPast = new ConversationHistory();
  private String currentRun = "";
  private long calls;
  private long changed;
  private long redacted;

  @Parameters(paramLabel = "RUN", description = "Runs, or folders of them. Default: every run.")
  List<String> runs = new ArrayList<>();

  SimulateCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() throws IOException {
    Policy policy = context.config().policy();
    PolicySimulator rehearsal = new PolicySimulator(policy);
    boolean whole = RecordedCall.forEach(context, runs, call -> judge(policy, rehearsal, call));
    if (calls == 0) {
      throw CommandException.failed(
          "no calls are recorded there; run the application under the agent first");
    }
    Terminal terminal = context.terminal();
    if (!context.json()) {
      terminal.line(
          changed + " of " + ReadableNumbers.count(calls, "recorded call") + " would change");
    }
    NamedTools named = new NamedTools(context.config());
    tools.stream().map(named::misspelling).filter(Objects::nonNull).forEach(terminal::warn);
    if (redacted > 0) {
      terminal.warn(
          ReadableNumbers.count(redacted, "call")
              + " had redacted arguments; the real ones may be judged otherwise");
    }
    if (policy.remembers(new ConversationEvent.Told(""))) {
      terminal.warn(
          "records keep only the task and the start of each result, so verdicts on where values came from are estimates");
    }
    return whole ? ExitCodes.OK : ExitCodes.FAILED;
  }

  private void judge(Policy policy, PolicySimulator rehearsal, RecordedCall call) {
    ParsedRecord entry = call.entry();
    ConversationHistory past = pastOf(call);
    ConversationEvent task = new ConversationEvent.Told(entry.text(RecordField.TASK, ""));
    if (policy.remembers(task)) {
      past.add(task);
    }
    Principal principal =
        entry.has(RecordField.PRINCIPAL)
            ? new Principal(
                entry.text(RecordField.PRINCIPAL_ID),
                entry.texts(RecordField.ROLES),
                entry.text(RecordField.TENANT))
            : null;
    Instant time = Objects.requireNonNullElse(entry.time(), Instant.EPOCH);
    PolicyInput question = new PolicyInput(call.tool(), call.arguments(), principal, time, past);
    PolicySimulator.Place place =
        new PolicySimulator.Place(call.run(), entry.text(RecordField.CONVERSATION, call.run()));
    Judgement judgement = rehearsal.judge(question, place, null);

    boolean runs = !entry.isBlocked() && Effect.of(judgement.verdict()) != Effect.DENY;
    if (runs) {
      rehearsal.count(judgement.charges(), place, time);
    }
    DescribedCall.remember(
        policy,
        question,
        runs ? entry.status() : "blocked",
        runs ? entry.text(RecordField.SUMMARY) : null);
    report(call, judgement.verdict());
  }

  private ConversationHistory pastOf(RecordedCall call) {
    if (!call.run().equals(currentRun)) {
      currentRun = call.run();
      runPast = new ConversationHistory();
    }
    String conversation = call.entry().text(RecordField.CONVERSATION);
    return conversation == null
        ? runPast
        : conversations.computeIfAbsent(conversation, unused -> new ConversationHistory());
  }

  private void report(RecordedCall call, Verdict verdict) {
    boolean hidden = call.argumentsText().contains("[REDACTED");
    calls++;
    tools.add(call.tool());
    redacted += hidden ? 1 : 0;
    String was = call.entry().text(RecordField.EFFECT, "allow");
    Effect effect = Effect.of(verdict);
    // No policy judged a call that the halt switch refused.
    if (was.equals(effect.word()) || call.entry().is(RecordField.RULE, "halt")) {
      return;
    }
    changed++;
    if (context.json()) {
      Map<String, @Nullable Object> line = new LinkedHashMap<>();
      line.put("run_id", call.run());
      line.put("line", call.line());
      line.put("tool", call.tool());
      line.put("was", was);
      line.put("effect", effect.word());
      line.put("rule", verdict.rule());
      line.put("reason", verdict.reason());
      line.put("redacted", hidden);
      context.terminal().json(line);
    } else {
      context
          .terminal()
          .line(
              call.run()
                  + ":"
                  + call.line()
                  + "  "
                  + call.tool()
                  + "  "
                  + was
                  + " -> "
                  + TestCommand.words(effect, verdict.rule())
                  + (verdict.reason() == null ? "" : ": " + verdict.reason())
                  + (hidden ? " (judged on redacted arguments)" : ""));
    }
  }
}
