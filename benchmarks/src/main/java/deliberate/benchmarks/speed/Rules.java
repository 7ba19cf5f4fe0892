package deliberate.benchmarks.speed;

import deliberate.api.Outcome;
import deliberate.api.Verdict;
import deliberate.benchmarks.speed.Table.Target;
import deliberate.internal.call.Call;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.json.Json;
import deliberate.internal.notice.Notices;
import deliberate.internal.policy.Arguments;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.policy.ConversationHistory;
import deliberate.internal.policy.Policy;
import deliberate.internal.policy.PolicyInput;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rules whose cost depends on what they read. These run in the benchmark's own JVM. */
final class Rules {
  private static final String CONVERSATION =
      """
      policy:
        rules:
          - pack: untrusted-arguments
          - {id: calls, limit: {max: 100000, per: conversation}, effect: deny}
          - {id: total, limit: {sum: args.amount, max: 1000000000, per: 24h}, effect: deny}
      """;

  private final Bench bench;

  Rules(Bench bench) {
    this.bench = bench;
  }

  void recommended() throws Exception {
    String measure = "`recommended` on real commands, p99";
    if (bench.corpus == null) {
      bench.table.unmeasured(measure, "give --corpus a folder with commands.jsonl");
      return;
    }
    List<PolicyInput> commands = new ArrayList<>();
    for (String line : Files.readAllLines(bench.corpus.resolve("commands.jsonl"))) {
      commands.add(
          question(
              "shell",
              "command",
              Json.parseObject(line).get("command"),
              new ConversationHistory()));
    }
    Policy policy = policy("{pack: recommended}");
    List<Timing> rounds = new ArrayList<>();
    for (int round = bench.rounds(3); round > 0; round--) {
      // These commands reach several times the code that one allowed call does.
      int warm = rounds.isEmpty() ? 5 * Timing.WARM_SECONDS : 0;
      rounds.add(Timing.of(warm, call -> policy.judge(commands.get(call % commands.size()))));
    }
    Sample p99 = Sample.of(rounds, Timing::p99, "us");
    bench.table.compare(measure, p99, "two appends", new Calls(bench).floor(), Target.times(10));
    bench.table.also("`recommended` on " + commands.size() + " commands", Calls.medians(rounds));
  }

  /** The 10th call is the median of the eleven around it, and likewise the 1,000th. */
  void conversation() throws Exception {
    Sample early = new Sample("us");
    Sample late = new Sample("us");
    var config = ConfigLoader.parse(CONVERSATION, bench.home);
    try (Engine engine = new Engine(config, Clock.systemUTC(), Notices.toStderr())) {
      converse(engine, "to warm up");
      for (int round = bench.rounds(3); round > 0; round--) {
        List<Double> calls = converse(engine, "round " + round);
        early.add(Sample.of(calls.subList(4, 15), micros -> micros, "us").median());
        late.add(Sample.of(calls.subList(994, 1_005), micros -> micros, "us").median());
      }
    }
    String measure = "a conversation's 1,000th call, with limits and `untrusted-arguments`";
    bench.table.compare(measure, late, "the 10th", early, Target.times(2));
  }

  void history() throws Exception {
    Policy policy = policy("{effect: deny, when: 'history.exists(h, h.args.order == args.order)'}");
    for (int length : new int[] {100, 1_000}) {
      ConversationHistory past = new ConversationHistory();
      for (int i = 0; i < length; i++) {
        past.add(new ConversationEvent.Called("refund", Map.of("order", "A-" + i), "success"));
      }
      PolicyInput question = question("refund", "order", "B-1", past);
      Bench.require(policy.judge(question).verdict() instanceof Verdict.Allow, "it was refused");
      bench.table.also(
          "a condition that reads a history of " + length + " calls",
          Calls.describe(Timing.of(1, call -> policy.judge(question))));
    }
  }

  /** Each call's result joins what the rules remember, as a framework's model hook has it do. */
  private static List<Double> converse(Engine engine, String id) {
    CallScope scope =
        engine
            .adapterServices()
            .scopes()
            .start(RunState.Origin.API, "Refunds")
            .withConversation(id);
    engine
        .adapterServices()
        .memory()
        .remember(scope, new ConversationEvent.Told("Refund my orders to ada@example.com"));
    List<Double> micros = new ArrayList<>();
    for (long i = 0; i < 1_005; i++) {
      SentArguments sent = SentArguments.of(Map.of("to", "ada@example.com", "amount", 1 + i % 9));
      String result = "Refund RF-%06d is on its way; see https://example.com/%<d".formatted(i);
      long began = System.nanoTime();
      if (!(engine.adapterServices().gate().enter(Call.of("api", "refund", null, sent), scope)
          instanceof AdmittedCall admitted)) {
        throw new IllegalStateException("a call was refused");
      }
      admitted.returned(result, admitted.javaFormat());
      engine
          .adapterServices()
          .memory()
          .remember(scope, new ConversationEvent.Returned("refund", result));
      micros.add((System.nanoTime() - began) / 1e3);
    }
    scope.run().end(Outcome.success("done"));
    return micros;
  }

  private Policy policy(String rule) {
    return ConfigLoader.parse("policy: {rules: [" + rule + "]}", bench.home).policy();
  }

  private static PolicyInput question(
      String tool, String key, @Nullable Object value, ConversationHistory past) {
    Arguments arguments = new Arguments.Values(Collections.singletonMap(key, value));
    return new PolicyInput(tool, arguments, null, Instant.EPOCH, past);
  }
}
