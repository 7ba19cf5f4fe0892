package deliberate.decision;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.json.Json;
import deliberate.internal.link.EngineApi;
import deliberate.internal.link.EngineLink;
import deliberate.internal.notice.Notices;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A real engine on a folder, with capabilities that note each call and a clock to move. */
final class Bench extends Clock implements AutoCloseable {
  static final String INCIDENTS =
      """
      decisions:
        incident-remediation:
          version: "3"
          objective: Choose the safest remediation
          choices: [retry, rollback, escalate, ignore]
          risk: high
          confidence: {high: 0.95, medium: 0.7}
          evidence:
            required: [error-rate-change]
            projections:
              - {key: error-rate-change, from: errorRate, transform: delta, against: previousErrorRate}
              - {key: recent-deployment, from: deploymentAgeMinutes, transform: boolean, lte: 15}
          scoring:
            rollback: [{evidence: error-rate-change, weight: 0.4, when: gt0}, {evidence: recent-deployment, weight: 0.6, when: truthy}]
          rules: [{when: state.attempts >= 3, then: escalate}]
          hybrid_rules: [{when: state.amount >= 5000, then: review}]
          policy: [{when: confidence < 0.4, action: deny}]
          execution:
            rollback: {capability: deployment.rollback, hitl: false}
            escalate: {capability: pager.page}
      """;
  static final String ALLOWED =
      "policy: {rules: [{id: ops, tool: [deployment.rollback, pager.page], effect: allow}]}\n";
  static final Map<String, Object> INCIDENT =
      Map.of("errorRate", 0.38, "previousErrorRate", 0.01, "deploymentAgeMinutes", 4);
  static final DecisionRequest<String> REQUEST =
      DecisionRequest.named("incident-remediation").state(INCIDENT);
  static final DecisionRequest<String> PLAIN =
      DecisionRequest.of("Pick one").choices(List.of("a", "b"));

  enum Remedy {
    RETRY,
    ROLLBACK,
    ESCALATE,
    IGNORE
  }

  final Engine engine;
  final EngineApi api;
  final List<String> ran = new CopyOnWriteArrayList<>();
  private volatile Instant now = Instant.parse("2026-03-01T10:00:00Z");

  Bench(Path folder, String yaml) {
    engine = new Engine(ConfigLoader.parse(yaml, folder), this, new Notices(line -> {}));
    api = engine.api(Bench.class);
  }

  Decisions decisions() {
    return with(Decisions.builder());
  }

  Decisions with(Decisions.Builder builder) {
    for (String name : List.of("deployment.rollback", "pager.page")) {
      builder.capability(name, call -> ran.add(name));
    }
    return bare(builder);
  }

  Decisions bare(Decisions.Builder builder) {
    return EngineLink.using(api, builder.clock(this)::build);
  }

  void pass(Duration time) {
    now = now.plus(time);
  }

  /** Ends the engine, and reads its forks. */
  List<Map<String, Object>> forks() throws Exception {
    close();
    List<Map<String, Object>> forks = new ArrayList<>();
    try (Stream<Path> files = Files.list(engine.config().dir().resolve("runs"))) {
      for (Path file : files.sorted().toList()) {
        for (String line : Files.readAllLines(file)) {
          forks.add(Json.parseObject(line));
        }
      }
    }
    forks.removeIf(line -> line.containsKey("actor") || line.containsKey("seal"));
    return forks;
  }

  static void fails(DecisionException.Code code, String words, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOf(DecisionException.class)
        .hasMessageContaining(words)
        .extracting(e -> ((DecisionException) e).code())
        .isEqualTo(code);
  }

  static void invalid(String words, ThrowingCallable call) {
    fails(DecisionException.Code.VALIDATION, words, call);
  }

  @Override
  public Instant instant() {
    return now;
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    return this;
  }

  @Override
  public void close() {
    engine.close();
  }
}
