package deliberate.internal.cli.policy;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.api.Principal;
import deliberate.api.Verdict;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.config.Config;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.policy.ConversationHistory;
import deliberate.internal.policy.DescribedCall;
import deliberate.internal.policy.Effect;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.Policy;
import deliberate.internal.policy.PolicyInput;
import deliberate.internal.policy.PolicySimulator;
import deliberate.internal.policy.ResultRules;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.text.JsonFields;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Judges recorded calls again, oldest first, and tells of each verdict that would change. */
final class VerdictReplay {
  private final Config config;
  private final Policy policy;
  private final PolicySimulator simulator;
  private final BiConsumer<JsonFields, String> changes;
  private final Map<String, ConversationHistory> conversations = new HashMap<>();
  private final CalledTools tools = new CalledTools();
  private ConversationHistory runPast = new ConversationHistory();
  private String currentRun = "";
  private long calls;
  private long changed;
  private long redacted;
  private long partialResults;

  /** {@code changes} gets each as JSON and as a line. */
  VerdictReplay(Config config, BiConsumer<JsonFields, String> changes) {
    this.config = config;
    this.changes = changes;
    policy = config.policy();
    simulator = new PolicySimulator(policy);
  }

  long calls() {
    return calls;
  }

  long changed() {
    return changed;
  }

  String summary() {
    return changed + " of " + count(calls, "recorded call") + " would change";
  }

  /** Says where the result may be wrong. */
  void warn(Terminal terminal) {
    tools.misspellingsIn(config).forEach(terminal::warn);
    if (redacted > 0) {
      terminal.warn(
          count(redacted, "call")
              + " had redacted arguments; the real ones may be judged otherwise");
    }
    if (partialResults > 0) {
      terminal.warn(
          count(partialResults, "result")
              + " had parts that records do not keep, so more may be masked or withheld; mode: observe sees them whole");
    }
    if (policy.remembers(new ConversationEvent.Told(""))) {
      terminal.warn(
          "records keep only the task and the start of each result, so verdicts on where values came from are estimates");
    }
  }

  void judge(RecordedCall call) {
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
    PolicyInput input =
        new PolicyInput(call.tool(), call.arguments(), principal, time, past)
            .named(entry.text(RecordField.SERVER_NAME), entry.text(RecordField.AGENT))
            .with(call.mcp());
    PolicySimulator.Place place =
        new PolicySimulator.Place(call.run(), entry.text(RecordField.CONVERSATION, call.run()));
    if (call.tool().equals(ResultRules.DOCUMENTS) && !entry.has(RecordField.EFFECT)) {
      // No model asked for them, so only results: applies.
      calls++;
      report(call, ResultChange.of(policy, input, entry));
      return;
    }
    Judgement judgement = simulator.judge(input, place, null);
    boolean runs = !entry.isBlocked() && Effect.of(judgement.verdict()) != Effect.DENY;
    if (runs) {
      simulator.count(judgement.charges(), place, time);
    }
    DescribedCall.remember(
        policy,
        input,
        runs ? entry.status() : "blocked",
        runs ? entry.text(RecordField.SUMMARY) : null);
    long before = changed;
    report(call, judgement.verdict());
    report(call, runs ? ResultChange.of(policy, input, entry) : null);
    changed = Math.min(changed, before + 1);
  }

  private void report(RecordedCall call, @Nullable ResultChange result) {
    partialResults += result != null && result.isEstimate() ? 1 : 0;
    if (result != null && result.isChange()) {
      changed++;
      changes.accept(
          new JsonFields()
              .with("run_id", call.run())
              .with("line", call.line())
              .with("tool", call.tool())
              .with("result", new JsonFields().with("was", result.was()).with("now", result.now())),
          "%s:%s  %s  result %s -> %s"
              .formatted(call.run(), call.line(), call.tool(), result.was(), result.now()));
    }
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
    boolean hidden =
        call.argumentsText().contains("[REDACTED") || call.argumentsText().contains("[masked-");
    calls++;
    tools.addFrom(call.entry());
    redacted += hidden ? 1 : 0;
    String was = call.entry().text(RecordField.EFFECT, "allow");
    Effect effect = Effect.of(verdict);
    // No policy judged a call that the halt switch refused, or that came before the first version.
    if (was.equals(effect.word())
        || call.entry().is(RecordField.RULE, "halt")
        || call.entry().is(RecordField.RULE, "no-policy")) {
      return;
    }
    changed++;
    String now =
        TestCommand.words(effect, verdict.rule())
            + (verdict.reason() == null ? "" : ": " + verdict.reason())
            + (hidden ? " (judged on redacted arguments)" : "");
    changes.accept(
        new JsonFields()
            .with("run_id", call.run())
            .with("line", call.line())
            .with("tool", call.tool())
            .with("was", was)
            .withAll(EvalCommand.fields(verdict))
            .with("redacted", hidden),
        "%s:%s  %s  %s -> %s".formatted(call.run(), call.line(), call.tool(), was, now));
  }
}
