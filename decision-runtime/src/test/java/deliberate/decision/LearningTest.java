package deliberate.decision;

import static deliberate.decision.Bench.ALLOWED;
import static deliberate.decision.Bench.INCIDENTS;
import static deliberate.decision.Bench.PLAIN;
import static deliberate.decision.Bench.REQUEST;
import static deliberate.decision.Bench.invalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import deliberate.api.Answer;
import deliberate.decision.Calibration.Sample;
import deliberate.decision.DecisionProvider.Proposal;
import deliberate.decision.DecisionResult.Status;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The cache, history, calibration, lab and telemetry. */
class LearningTest extends OnBench {
  @Test
  void theCacheIsOptInKeptApartByTenantAndStateAndNeverHoldsAnEffect() {
    AtomicInteger asked = new AtomicInteger();
    Bench bench = bench(INCIDENTS + ALLOWED);
    Decisions decisions =
        bench.with(
            Decisions.builder()
                .cache(Duration.ofMinutes(1))
                .model(
                    Providers.local(
                        "m", q -> Proposal.of("rollback", 1, "asked " + asked.incrementAndGet()))));
    DecisionRequest<String> cached = REQUEST.cache(true);
    DecisionResult<String> first = decisions.decide(cached);
    DecisionResult<String> second = decisions.decide(cached.policy("true", Action.DENY));
    assertThat(second.provenance().cached()).isTrue();
    assertThat(second.id()).isNotEqualTo(first.id());
    assertThat(second.status()).isEqualTo(Status.DENIED);
    assertThat(asked).hasValue(1);

    decisions.decide(REQUEST);
    decisions.forTenant("acme").decide(cached);
    decisions.decide(cached.state(Map.of("errorRate", 1, "previousErrorRate", 0)));
    decisions.decide(cached.execute(true));
    bench.pass(Duration.ofMinutes(1));
    decisions.decide(cached);
    assertThat(asked).hasValue(6);
    assertThat(bench.ran).hasSize(1);
  }

  @Test
  void historyGivesTrendsFindsSharedEvidenceAndPrunesOnlyWhatIsSettled() {
    Bench bench = bench(INCIDENTS);
    Decisions decisions = bench.decisions();
    String full = decisions.decide(REQUEST).id();
    bench.pass(Duration.ofDays(1));
    String partial = decisions.decide(REQUEST.state(Map.of("deploymentAgeMinutes", 3))).id();
    decisions.decide(PLAIN);
    History history = decisions.history();

    assertThat(history.similar(List.of("error-rate-change", "recent-deployment"), 10))
        .extracting(DecisionResult::id)
        .containsExactly(full, partial);
    assertThat(history.trends().byDecision()).isEqualTo(Map.of("rollback", 2L, "a", 1L));
    assertThat(history.trends().days())
        .extracting(day -> day.total() + "/" + day.reviews())
        .containsExactly("1/0", "2/2");
    invalid("\"reboot\" is not one of", () -> history.evaluate(full, "reboot"));
    assertThat(history.prune(bench.instant().plusSeconds(1))).isEqualTo(1);
    assertThat(history.all()).hasSize(2);
  }

  @Test
  void calibrationMeasuresEachTenthAndOnlyReports() {
    Calibration calibration =
        Calibration.fit(
            List.of(
                new Sample(0.9, true),
                new Sample(1, false),
                new Sample(0.8, true),
                new Sample(0.8, true)));
    assertThat(calibration.ece()).isCloseTo(0.5 * 0.45 + 0.5 * 0.2, within(1e-9));
    assertThat(calibration.brier()).isCloseTo((0.01 + 1 + 0.04 + 0.04) / 4, within(1e-9));
    assertThat(calibration.apply(0.3)).isEmpty();
    invalid("from 0 to 1", () -> new Sample(Double.NaN, true));

    Bench bench = bench(INCIDENTS + ALLOWED);
    DecisionResult<String> result =
        bench
            .with(Decisions.builder().model(Providers.mock("rollback", 0.8)))
            .decide(REQUEST.execute(true).calibrate(calibration));
    assertThat(result.confidence()).isEqualTo(1);
    assertThat(result.confidenceDetail().calibrated()).isTrue();
    assertThat(result.policy().outcome()).isEqualTo(Action.CRITIQUE);
    assertThat(bench.ran).isEmpty();
  }

  @Test
  void theLabLeavesNoEffectHoldOrRecord() {
    Bench bench = bench(INCIDENTS + ALLOWED);
    Decisions decisions =
        bench.with(
            Decisions.builder()
                .provider(
                    Providers.local(
                        "down",
                        q -> {
                          throw new IllegalStateException("down");
                        })));
    assertThat(decisions.lab().run(REQUEST.execute(true)).result().policy().outcome())
        .isEqualTo(Action.ALLOW);
    Lab.Comparison comparison =
        decisions
            .lab()
            .compare(REQUEST.execute(true).risk(Risk.CRITICAL), List.of("native", "mock", "down"));
    assertThat(comparison.agree()).isFalse();
    assertThat(comparison.results().get(2).error()).contains("down");
    assertThat(bench.ran).isEmpty();
    assertThat(bench.api.approvals().pending()).isEmpty();
    assertThat(decisions.history().all()).isEmpty();
    assertThat(folder.resolve(".deliberate/runs")).doesNotExist();
  }

  @Test
  void aFlowJoinsOnlyItsOwnNodesAndKeepsNamesAsText() {
    DecisionDefinition odd =
        DecisionDefinition.of("odd", "Pick", List.of("a\"|\nclick x", "b"))
            .capability("a\"|\nclick x", "<b>]");
    Lab lab = bench("").with(Decisions.builder().define(odd)).lab();
    for (Strategy strategy : Strategy.values()) {
      Flow flow = lab.flow(DecisionRequest.named("odd").strategy(strategy));
      assertThat(
              flow.edges().stream()
                  .flatMap(edge -> List.of(edge.from(), edge.to()).stream())
                  .distinct())
          .containsExactlyInAnyOrderElementsOf(flow.nodes().stream().map(Flow.Node::id).toList());
      assertThat(flow.toMermaid()).contains("|\"a#34;#124;#10;click x\"|", "[\"#60;b#62;#93;\"]");
      assertThat(flow.toJson().contains("\"allow\""))
          .isEqualTo(strategy != Strategy.HUMAN_REQUIRED);
    }
  }

  @Test
  void metricsAndTheSpanGoToTheHostWithNothingOfTheState() {
    SimpleMeterRegistry meters = new SimpleMeterRegistry();
    InMemorySpanExporter spans = InMemorySpanExporter.create();
    Decisions decisions =
        bench(INCIDENTS + ALLOWED).with(Decisions.builder().provider(Providers.mock("reboot", 1)));
    decisions.decide(REQUEST);
    // Set up late, which fails if an earlier decision has fixed a no-op in its place.
    OpenTelemetrySdk.builder()
        .setTracerProvider(
            SdkTracerProvider.builder().addSpanProcessor(SimpleSpanProcessor.create(spans)).build())
        .buildAndRegisterGlobal();
    Metrics.addRegistry(meters);
    try {
      decisions.resume(
          decisions.decide(REQUEST.risk(Risk.CRITICAL).execute(true)).id(),
          Answer.approve("lead").withChoice("escalate"));
      decisions.decide(REQUEST.policy("true", Action.DENY));
      Bench.fails(
          DecisionException.Code.INVALID_OUTPUT,
          "reboot",
          () -> decisions.decide(REQUEST.provider("mock")));
    } finally {
      Metrics.removeRegistry(meters);
      GlobalOpenTelemetry.resetForTest();
    }
    Map.of(
            "s",
            2,
            ".critics",
            2,
            ".reviews",
            1,
            ".overrides",
            1,
            ".denials",
            1,
            ".executions",
            1,
            ".failures",
            1)
        .forEach(
            (name, count) ->
                assertThat(
                        meters.get("deliberate.decision" + name).counters().stream()
                            .mapToDouble(c -> c.count())
                            .sum())
                    .as(name)
                    .isEqualTo((double) count));
    assertThat(
            meters
                .get("deliberate.decision.duration")
                .tag("name", "incident-remediation")
                .timer()
                .count())
        .isEqualTo(2);
    assertThat(
            meters
                .get("deliberate.decision.confidence")
                .tag("name", "incident-remediation")
                .summary()
                .mean())
        .isEqualTo(1);
    List<SpanData> ended =
        spans.getFinishedSpanItems().stream()
            .filter(span -> !span.getName().startsWith("execute_tool "))
            .toList();
    assertThat(ended).extracting(SpanData::getName).hasSize(3).containsOnly("decision.run");
    assertThat(ended.get(0).getAttributes().toString())
        .contains("decision.choice=rollback")
        .doesNotContain("errorRate");
    assertThat(ended.get(2).getStatus().getStatusCode()).isEqualTo(StatusCode.ERROR);
  }
}
