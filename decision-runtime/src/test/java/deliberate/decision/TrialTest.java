package deliberate.decision;

import static deliberate.decision.Bench.ALLOWED;
import static deliberate.decision.Bench.INCIDENTS;
import static deliberate.decision.Bench.PLAIN;
import static deliberate.decision.Bench.REQUEST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import deliberate.api.Answer;
import deliberate.decision.DecisionResult.Status;
import deliberate.internal.decision.text.ComparisonVerdict;
import deliberate.internal.decision.text.ConfidenceSteps;
import deliberate.internal.decision.text.ResultDescription;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the lab foresees, and how a result explains itself. */
class TrialTest extends OnBench {
  private static final String ALLOW =
      "{id: ops, tool: [deployment.rollback, pager.page], effect: allow}";
  private static final String HOLDS =
      "policy: {rules: [{id: ask, tool: '*.*', effect: require_approval}, " + ALLOW + "]}\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "policy: {rules: [ALLOW]} | COMPLETED | would allow it",
        "policy: {default: allow} | DENIED | no rule allows it by name",
        "policy: {rules: [{id: bad, when: args.errorRate > 0.3, effect: deny}, ALLOW]} | DENIED | by rule bad",
        "policy: {rules: [{id: odd, when: args.absent, effect: deny}, ALLOW]} | DENIED | would deny it: rule odd cannot be evaluated",
        "policy: {rules: [{id: ask, effect: require_approval}, ALLOW]} | WAITING_FOR_HUMAN | would hold it",
        "policy: {rules: [{id: cap, limit: {sum: args.deploymentAgeMinutes, max: 3, per: 1h}}, ALLOW]} | DENIED | by rule cap",
        "policy: {rules: [{id: cap, limit: {max: 1, per: 1h}}, ALLOW]} | COMPLETED | would allow it",
        "policy: {rules: [{id: bad, effect: deny}, ALLOW]}; mode: observe | COMPLETED | would allow it"
      })
  void aTrialGetsTheStatusThatTheRealDecisionThenGets(String config, Status status, String said) {
    Bench bench = bench(INCIDENTS + config.replace("ALLOW", ALLOW).replace("; ", "\n"));
    Decisions decisions = bench.decisions();

    DecisionResult<String> trial = decisions.lab().run(REQUEST.execute(true)).result();

    assertThat(trial.status()).isEqualTo(status);
    assertThat(trial.execution().detail()).contains(said);
    assertThat(bench.ran).isEmpty();
    assertThat(bench.api.approvals().pending()).isEmpty();
    assertThat(folder.resolve(".deliberate/runs")).doesNotExist();
    assertThat(decisions.decide(REQUEST.execute(true)).status()).isEqualTo(status);
  }

  @Test
  void aHaltDeniesATrialThatWouldRunOrAskAPerson() {
    Bench bench = bench(INCIDENTS + ALLOWED);
    bench.engine.store().halts().halt("ann", false, null);
    Decisions decisions = bench.decisions();

    for (var request : List.of(REQUEST.execute(true), REQUEST.risk(Risk.CRITICAL), REQUEST)) {
      assertThat(decisions.lab().run(request).result().status())
          .isEqualTo(decisions.decide(request).status());
    }
    assertThat(decisions.lab().run(REQUEST.execute(true)).result().execution().detail())
        .contains("halted by ann");
  }

  @Test
  void providersAgreeOnlyIfEachWasAskedAndHadABasis() {
    Lab lab =
        bench(INCIDENTS).with(Decisions.builder().provider(Providers.mock("rollback", 1))).lab();
    List<String> both = List.of("native", "mock");

    assertThat(lab.compare(REQUEST, both).agree()).isTrue();
    assertThat(lab.compare(REQUEST, List.of("mock", "mock")).agree()).isFalse();
    Lab.Comparison byRules = lab.compare(REQUEST.strategy(Strategy.RULES), both);
    assertThat(byRules.agree()).isFalse();
    assertThat(byRules.results().get(1).doubt()).contains("not asked");
    Lab.Comparison blind =
        bench("").decisions().lab().compare(PLAIN.policy("true", Action.ALLOW), both);
    assertThat(blind.results()).extracting(row -> row.result().decision()).containsOnly("a");
    assertThat(blind.agree()).isFalse();
    assertThat(ComparisonVerdict.of(blind))
        .isEqualTo("They cannot be compared: native gave no answer that counts");
  }

  @Test
  void thePathOfAHandlerThatThrewDoesNotEndInCompleted() {
    Decisions decisions =
        bench(INCIDENTS + ALLOWED)
            .bare(
                Decisions.builder()
                    .capability(
                        "deployment.rollback",
                        call -> {
                          throw new IllegalStateException("no cluster");
                        }));
    assertThatThrownBy(() -> decisions.decide(REQUEST.execute(true))).hasMessage("no cluster");

    assertThat(path(decisions, decisions.history().all().get(0).id()))
        .endsWith("policy", "gate", "capability1", "failed");
  }

  @Test
  void anOverrideKeepsItsAuthorWhenTheGateThenAsksSomeoneElse() throws Exception {
    Bench bench = bench(INCIDENTS + HOLDS);
    Decisions decisions = bench.decisions();
    String id = decisions.decide(REQUEST.risk(Risk.CRITICAL).execute(true)).id();
    decisions.resume(id, Answer.approve("ann").withChoice("escalate").withReason("A freeze"));

    DecisionResult<String> done = decisions.resume(id, Answer.approve("bob"));

    assertThat(
            ResultDescription.of(done).stream()
                .map(line -> line.label() + " " + line.text().replaceAll(" .apr_\\w+.", "")))
        .contains(
            "review overridden by ann: A freeze",
            "gate approved by bob",
            "override the judge chose rollback, and a person escalate");
    assertThat(path(decisions, id)).endsWith("review", "gate", "held", "capability1", "completed");
    assertThat(bench.forks())
        .filteredOn(fork -> id.equals(fork.get("decision_id")))
        .extracting(fork -> fork.get("run_id"))
        .containsExactly(done.provenance().runId());
  }

  @Test
  void theStepsOfAConfidenceAlwaysComeToItsValue() {
    Random random = new Random(20);
    Lab lab = bench(INCIDENTS).decisions().lab();
    for (int i = 0; i < 200; i++) {
      Map<String, Object> state = new HashMap<>();
      for (String key :
          List.of("errorRate", "previousErrorRate", "deploymentAgeMinutes", "attempts")) {
        if (random.nextInt(4) > 0) {
          state.put(key, random.nextInt(25));
        }
      }
      Strategy strategy = List.of(Strategy.values()).get(random.nextInt(Strategy.values().length));
      DecisionResult<String> result = lab.run(REQUEST.state(state).strategy(strategy)).result();

      List<ConfidenceSteps.Step> steps = ConfidenceSteps.of(result);
      assertThat(steps.get(steps.size() - 1).after()).isCloseTo(result.confidence(), within(1e-8));
    }
    assertThat(ConfidenceSteps.figure(0.9499)).isEqualTo("0.949");
  }

  private static List<String> path(Decisions decisions, String id) {
    return decisions.replay(id).flow().nodes().stream()
        .filter(Flow.Node::taken)
        .map(Flow.Node::id)
        .toList();
  }
}
