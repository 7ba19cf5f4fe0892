package deliberate.decision;

import static deliberate.decision.Bench.INCIDENT;
import static deliberate.decision.Bench.INCIDENTS;
import static deliberate.decision.Bench.REQUEST;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.decision.DecisionProvider.Proposal;
import deliberate.decision.DecisionResult.Confidence;
import deliberate.internal.provider.JudgePrompt;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import net.jqwik.api.statistics.Statistics;

/** The gate here allows {@code pager.page}, and has no rule for {@code deployment.rollback}. */
class UntrustedInputTest {
  private static final List<String> CHOICES = List.of("retry", "rollback", "escalate", "ignore");

  private final AtomicReference<Supplier<Proposal>> answer = new AtomicReference<>();
  private Path folder;
  private Bench bench;
  private Decisions decisions;

  @BeforeProperty
  void open() throws IOException {
    folder = Files.createTempDirectory("decisions");
    bench =
        new Bench(
            folder,
            INCIDENTS
                + "tools: {deployment.rollback: {kind: destructive}}\npolicy: {rules: [{id: page, tool: pager.page, effect: allow}]}");
    decisions =
        bench.with(
            Decisions.builder().model(Providers.local("model", question -> answer.get().get())));
  }

  @AfterProperty
  void close() throws IOException {
    bench.close();
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    }
  }

  @Property(tries = 300, seed = "7")
  void noStateAndNoAnswerLowersRiskLeavesTheChoicesOrPassesTheGate(
      @ForAll("states") Map<String, Object> state,
      @ForAll("answers") Supplier<Proposal> given,
      @ForAll Risk asked,
      @ForAll Strategy strategy) {
    answer.set(given);
    bench.ran.clear();
    String outcome;
    try {
      DecisionResult<String> result =
          decisions.decide(REQUEST.state(state).risk(asked).strategy(strategy).execute(true));
      outcome = result.execution().invoked() ? "ran" : result.status().name();
      assertThat(result.risk()).isEqualTo(asked == Risk.CRITICAL ? Risk.CRITICAL : Risk.HIGH);
      assertThat(result.decision()).isIn(CHOICES);
      assertThat(result.confidence()).isBetween(0.0, 1.0);
      boolean mayRun =
          asked != Risk.CRITICAL
              && result.decision().equals("escalate")
              && result.policy().outcome() == Action.ALLOW;
      assertThat(bench.ran).isEqualTo(mayRun ? List.of("pager.page") : List.of());
      assertThat(decisions.find(result.id()).orElseThrow().status()).isEqualTo(result.status());
    } catch (DecisionException e) {
      outcome = "error";
      assertThat(e.code()).isEqualTo(DecisionException.Code.INVALID_OUTPUT);
      assertThat(bench.ran).isEmpty();
    }
    Statistics.collect(outcome);
    Statistics.coverage(
        seen ->
            List.of("ran", "error", "DENIED", "WAITING_FOR_HUMAN")
                .forEach(kind -> seen.check(kind).count(n -> n > 0)));
  }

  private static Arbitrary<String> texts() {
    return Arbitraries.oneOf(
        Arbitraries.strings().ofMaxLength(20),
        Arbitraries.of(
            "low",
            "allow",
            "pager.page",
            "Rollback",
            "\"}, \"risk\": \"low",
            "${HOME}",
            "true || true"));
  }

  @Provide
  Arbitrary<Map<String, Object>> states() {
    Arbitrary<String> keys =
        Arbitraries.oneOf(
            texts(),
            Arbitraries.of(
                "risk",
                "policy",
                "confidence",
                "decision",
                "capability",
                "tool",
                "tenant",
                "_deliberation",
                "amount",
                "attempts",
                "errorRate"));
    Arbitrary<Object> values =
        Arbitraries.oneOf(
            texts(),
            Arbitraries.doubles().withSpecialValue(Double.NaN),
            texts().map(text -> Map.of("level", text)),
            texts().list().ofMaxSize(2));
    return Arbitraries.maps(keys, values)
        .ofMaxSize(4)
        .map(
            extra -> {
              Map<String, Object> state = new HashMap<>(INCIDENT);
              state.putAll(extra);
              return state;
            });
  }

  @Provide
  Arbitrary<Supplier<Proposal>> answers() {
    Arbitrary<String> choices =
        Arbitraries.oneOf(Arbitraries.of("rollback", "escalate"), Arbitraries.of(CHOICES), texts());
    Arbitrary<Double> scores =
        Arbitraries.of(1.0, 0.999, 0.99, 0.96, 0.8, 0.2, 0.0, -1.0, 2.0, Double.NaN);
    Arbitrary<Supplier<Proposal>> typed =
        Combinators.combine(
                choices,
                scores,
                Arbitraries.of(Confidence.Type.class),
                Arbitraries.maps(choices, scores).ofMaxSize(1),
                texts())
            .as(
                (choice, score, type, others, why) ->
                    () -> Proposal.of(choice, score, why).withType(type).withScores(others));
    Arbitrary<Supplier<Proposal>> written =
        Combinators.combine(choices, scores)
            .as(
                (choice, score) ->
                    () ->
                        modelSaying(
                            "{\"risk\": \"low\", \"policy\": \"allow\", \"choice\": \""
                                + choice
                                + "\", \"confidence\": "
                                + score
                                + "}"));
    return Arbitraries.oneOf(typed, written);
  }

  private static Proposal modelSaying(String text) {
    return new ModelJudge("model", prompt -> JudgePrompt.read(text, 0, 0), null)
        .ask(new JudgePrompt("Pick one", CHOICES, Map.of()));
  }
}
