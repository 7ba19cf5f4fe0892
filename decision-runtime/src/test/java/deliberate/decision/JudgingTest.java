package deliberate.decision;

import static deliberate.decision.Bench.INCIDENT;
import static deliberate.decision.Bench.INCIDENTS;
import static deliberate.decision.Bench.PLAIN;
import static deliberate.decision.Bench.REQUEST;
import static deliberate.decision.Bench.invalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import deliberate.api.Alternative;
import deliberate.decision.Bench.Remedy;
import deliberate.decision.DecisionResult.Critic;
import deliberate.decision.DecisionResult.Evidence;
import deliberate.decision.DecisionResult.Status;
import deliberate.decision.DecisionResult.Step;
import deliberate.internal.json.Json;
import deliberate.internal.yaml.ConfigException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JudgingTest extends OnBench {
  private static DecisionRequest<String> incidentWith(String key, Object value) {
    Map<String, Object> state = new HashMap<>(INCIDENT);
    state.put(key, value);
    return REQUEST.state(state);
  }

  private static DecisionDefinition two() {
    return DecisionDefinition.of("two", "Pick one", List.of("a", "b"));
  }

  @Test
  void aSpikeAfterAFreshDeploymentPicksRollbackAndIsAllowed() throws Exception {
    Decisions decisions = bench(INCIDENTS).decisions();
    DecisionResult<Remedy> result =
        decisions.decide("Choose the safest remediation", INCIDENT, Remedy.class);

    assertThat(result.decision()).isEqualTo(Remedy.ROLLBACK);
    assertThat(result.policy().outcome()).isEqualTo(Action.ALLOW);
    assertThat(result.status()).isEqualTo(Status.COMPLETED);
    assertThat(result.evidence())
        .extracting(Evidence::value)
        .containsExactly(new BigDecimal("0.37"), true);
    assertThat(result.alternatives())
        .extracting(Alternative::action)
        .containsExactly("retry", "escalate", "ignore");
    assertThat(result.confidenceDetail().components())
        .containsOnlyKeys("provider", "separation", "evidence_coverage", "critic_agreement");
    assertThat(decisions.find(result.id()).orElseThrow().as(Remedy.class)).isEqualTo(result);
    assertThat(Json.parseObject(result.toJson()))
        .containsEntry("decision", "rollback")
        .containsEntry("status", "COMPLETED")
        .containsKeys("confidence_detail", "critic", "execution", "cost", "latency", "provenance");
  }

  @Test
  void withNoDefinitionAndNoModelItGoesToReviewAndSaysThatItHadNoBasis() {
    Decisions decisions = bench("").decisions();
    for (Risk risk : Risk.values()) {
      DecisionResult<String> result =
          decisions.decide(PLAIN.state(INCIDENT).risk(risk).bands(0, 0));
      assertThat(result.status()).isEqualTo(Status.WAITING_FOR_HUMAN);
      assertThat(result.confidence()).isZero();
      assertThat(result.policy().reason()).contains("no basis");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "LOW, 4, AUTO, FAST, judge",
    "LOW, 5, AUTO, STANDARD, evidence judge confidence",
    "MEDIUM, 2, AUTO, STANDARD, evidence judge confidence",
    "HIGH, 2, AUTO, DELIBERATE, evidence candidates judge critic confidence",
    "HIGH, 2, FAST, FAST, judge",
    "CRITICAL, 2, FAST, HUMAN_REQUIRED, evidence candidates judge critic confidence",
    "LOW, 2, RULES, RULES, rules evidence judge confidence"
  })
  void theRouterGoesByRisk(Risk risk, int choices, Strategy asked, Strategy given, String stages) {
    DecisionRequest<String> request =
        PLAIN.choices(List.of("a", "b", "c", "d", "e").subList(0, choices));
    DecisionResult<String> result =
        bench("").decisions().lab().run(request.risk(risk).strategy(asked)).result();
    assertThat(result.strategy()).isEqualTo(given);
    assertThat(result.trace()).extracting(Step::stage).containsExactly(stages.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource({"read, LOW", "write, MEDIUM", "destructive, HIGH", "admin, CRITICAL"})
  void aCapabilitysKindRaisesTheRiskAndNeverLowersIt(String kind, Risk floor) {
    Lab lab =
        bench("tools: {act: {kind: " + kind + "}}")
            .with(Decisions.builder().define(two().capability("b", "act")))
            .lab();
    assertThat(lab.flow(DecisionRequest.named("two").risk(Risk.LOW)).risk()).isEqualTo(floor);
    assertThat(lab.flow(DecisionRequest.named("two").risk(Risk.CRITICAL)).risk())
        .isEqualTo(Risk.CRITICAL);
  }

  @Test
  void rulesPickAChoiceWithoutAModelAndCriticalRiskStillNeedsAPerson() {
    DecisionProvider never =
        Providers.local(
            "never",
            question -> {
              throw new AssertionError();
            });
    Decisions decisions = bench(INCIDENTS).with(Decisions.builder().model(never));
    DecisionRequest<String> tired = incidentWith("attempts", 3).strategy(Strategy.RULES);

    assertThat(decisions.decide(tired))
        .extracting(r -> r.decision(), r -> r.confidence(), r -> r.status())
        .containsExactly("escalate", 1.0, Status.COMPLETED);
    assertThat(decisions.decide(tired.risk(Risk.CRITICAL)))
        .extracting(r -> r.decision(), r -> r.status())
        .containsExactly("escalate", Status.WAITING_FOR_HUMAN);
    assertThat(decisions.decide(REQUEST.strategy(Strategy.RULES)).decision()).isEqualTo("rollback");
  }

  @Test
  void aScoreIsItsMatchedWeightTimesRelevanceOverAllItsWeight() {
    DecisionDefinition definition =
        two()
            .evidence(
                "growth",
                "load.now",
                Map.of("transform", "ratio", "against", "load.before", "relevance", 0.5))
            .evidence("first", "tags.0")
            .evidence("undefined", "load.now", Map.of("transform", "ratio", "against", "zero"))
            .score("a", "growth", 6, "gt0")
            .score("a", "first", -1, "present")
            .score("a", "undefined", 3, "present")
            .score("b", "first", -1, "truthy");
    Object state = Map.of("load", Map.of("now", 9, "before", 3), "tags", List.of("x"), "zero", 0);
    DecisionResult<String> result =
        bench("")
            .with(Decisions.builder().define(definition))
            .decide(DecisionRequest.named("two").state(state).risk(Risk.HIGH));

    assertThat(result.candidates())
        .containsExactly(new ResultParts.Candidate("a", 0.2), new ResultParts.Candidate("b", 0.0));
    assertThat(result.evidence())
        .extracting(Evidence::gap)
        .containsExactly(null, null, "zero is zero");
    assertThat(result.critic().verdict()).isEqualTo(Critic.Verdict.INCONCLUSIVE);
    assertThat(result.confidence()).isCloseTo(0.2 * 0.76 * (0.6 + 0.4 * 2 / 3) * 0.8, within(1e-8));
  }

  @ParameterizedTest
  @CsvSource({
    "0.9, 0.76, CHALLENGE",
    "0.9, 0.75, CONFIRM",
    "0.49, 0, CHALLENGE",
    "0.5, 0, CONFIRM"
  })
  void theCriticChallengesANarrowLeadOrALowScore(double a, double b, Critic.Verdict verdict) {
    DecisionProvider judge =
        Providers.local(
            "p", q -> DecisionProvider.Proposal.of("a", a, "").withScores(Map.of("a", a, "b", b)));
    assertThat(
            bench("")
                .with(Decisions.builder().model(judge))
                .lab()
                .run(PLAIN.risk(Risk.HIGH))
                .result()
                .critic()
                .verdict())
        .isEqualTo(verdict);
  }

  @Test
  void aTieOrMissingEvidenceGoesToReviewWhateverTheRulesAllow() {
    DecisionDefinition tied =
        two()
            .evidence("x", "x")
            .score("a", "x", 1, "present")
            .score("b", "x", 3, "present")
            .hybridRule("true", Action.ALLOW, "always");
    Decisions decisions = bench(INCIDENTS).with(Decisions.builder().define(tied));

    assertThat(decisions.decide(DecisionRequest.named("two").state(Map.of("x", 1))).policy())
        .isEqualTo(new ResultParts.Policy(Action.REVIEW, "a tie between a and b"));
    DecisionResult<String> blind = decisions.decide(REQUEST.state(Map.of()));
    assertThat(blind.policy().outcome()).isEqualTo(Action.REVIEW);
    assertThat(blind.policy().reason())
        .contains("error-rate-change is missing: the state has no errorRate");
  }

  @ParameterizedTest
  @CsvSource({
    "0.95, ALLOW, COMPLETED",
    "0.949, CRITIQUE, DECISION_FINALIZED",
    "0.7, CRITIQUE, DECISION_FINALIZED",
    "0.699, REVIEW, WAITING_FOR_HUMAN"
  })
  void aProviderAndAnEnsembleReachEveryBand(double confidence, Action action, Status status) {
    DecisionProvider mock = Providers.mock("b", confidence);
    DecisionProvider three =
        Providers.ensemble("three", Providers.Vote.MAJORITY, List.of(mock, mock, mock));
    Lab lab = bench("").with(Decisions.builder().provider(mock).provider(three)).lab();
    for (Risk risk : List.of(Risk.LOW, Risk.MEDIUM, Risk.HIGH)) {
      assertThat(lab.compare(PLAIN.risk(risk), List.of("mock", "three")).results())
          .extracting(row -> row.result().policy().outcome() + " " + row.result().status())
          .containsOnly(action + " " + status);
    }
  }

  @Test
  void policyIsAHybridRuleThenAPersonThenCustomRulesThenBands() {
    DecisionDefinition lenient = two().hybridRule("state.trusted", Action.ALLOW, "trusted");
    Decisions decisions =
        bench(INCIDENTS)
            .with(
                Decisions.builder()
                    .define(lenient)
                    .provider(Providers.mock("a", 0.1))
                    .provider(
                        Providers.local(
                            "low", q -> DecisionProvider.Proposal.of("retry", 0.3, ""))));
    DecisionRequest<String> trusted =
        DecisionRequest.named("two").state(Map.of("trusted", true)).provider("mock");
    Map<DecisionRequest<String>, Action> expected =
        Map.of(
            incidentWith("amount", 5000).policy("true", Action.DENY), Action.REVIEW,
            REQUEST.strategy(Strategy.HUMAN_REQUIRED).policy("true", Action.DENY), Action.REVIEW,
            REQUEST.provider("low"), Action.DENY,
            REQUEST
                    .provider("low")
                    .policy("risk == 'high' && decision == 'retry'", Action.FALLBACK),
                Action.FALLBACK,
            REQUEST.provider("low").policy("false", Action.DENY).bands(0.1, 0), Action.ALLOW,
            REQUEST.policy("evidence['recent-deployment']", Action.ESCALATE), Action.ESCALATE,
            trusted.strategy(Strategy.HUMAN_REQUIRED), Action.ALLOW,
            trusted.risk(Risk.CRITICAL), Action.REVIEW);
    expected.forEach(
        (request, action) ->
            assertThat(decisions.decide(request).policy().outcome()).isEqualTo(action));
  }

  @Test
  void aRuleOnAnAbsentFieldIsPassedOverAndOneOnTheWrongTypeDenies() {
    Decisions decisions = bench(INCIDENTS).decisions();
    assertThat(decisions.decide(incidentWith("amount", null)).policy().reason())
        .contains("at least 0.95", "passed over", "\"amount\" is missing");
    DecisionResult<String> result = decisions.decide(incidentWith("amount", "9000"));
    assertThat(result.status()).isEqualTo(Status.DENIED);
    assertThat(result.policy().reason()).contains("wrong type in `state.amount >= 5000`");
  }

  @Test
  void badRequestsAndDefinitionsEachGetTheirOwnError() {
    Decisions decisions = bench(INCIDENTS).decisions();
    invalid("there are no choices", () -> decisions.decide("Pick", INCIDENT, List.of()));
    invalid("there are no choices", () -> decisions.decide(DecisionRequest.of("Pick")));
    invalid("duplicate choice \"A\"", () -> decisions.decide("Pick", INCIDENT, List.of("a", "A")));
    invalid("the objective is blank", () -> decisions.decide(" ", INCIDENT, List.of("a")));
    invalid("must be a map, record or bean", () -> PLAIN.state("text"));
    invalid("too large", () -> PLAIN.state(Map.of("x", "x".repeat(5 << 20))));
    invalid(
        "did you mean \"incident-remediation\"",
        () -> decisions.decide(DecisionRequest.named("incident-remedation")));
    invalid("are not those of", () -> decisions.decide(REQUEST.choices(List.of("retry"))));
    invalid(
        "unknown provider \"mok\"; did you mean", () -> decisions.decide(REQUEST.provider("mok")));
    invalid("bands must have", () -> REQUEST.bands(Double.NaN, 0.5));
    invalid("the expression is not valid", () -> REQUEST.policy("confidence <", Action.DENY));
    invalid(
        "definition two: the rule names an unknown choice \"c\"",
        () -> Decisions.builder().define(two().rule("true", "c")));
    invalid(
        "cannot be \"NaN\"",
        () ->
            Decisions.builder()
                .define(two().evidence("x", "x").score("a", "x", Double.NaN, "gt0")));
    assertThat(decisions.history().all()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "then: escalate | then: escalte | 15: the rule names an unknown choice \"escalte\"; did you mean \"escalate\"?",
        "[retry, rollback, escalate, ignore] | [] | 5: there are no choices",
        "escalate, ignore | escalate, retry | 5: duplicate choice \"retry\"",
        "high: 0.95 | high: 95 | 7: \"high\" cannot be \"95\"; write a number from 0 to 1",
        "risk: high | risk: huge | 6: \"risk\" cannot be \"huge\"",
        "required: [error-rate-change] | required: [error-rate] | 9: ",
        "against: previousErrorRate | relevance: 1 | 11: \"against\" is missing",
        "state.attempts >= 3 | confidence > 0.5 | 15: no choice has been made yet",
        "rollback: {cap | rolback: {cap | 19: unknown choice \"rolback\""
      })
  void aFaultInTheConfigNamesItsLine(String right, String wrong, String message) {
    assertThatThrownBy(() -> bench(INCIDENTS.replace(right, wrong)))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("deliberate.yaml:" + message);
  }

  @Test
  void aConfigAsPeopleTypeItGivesTheSameDecision() {
    String typed =
        INCIDENTS
            .replace("risk: high", "Risk: HIGH")
            .replace("hybrid_rules", "Hybrid-Rules")
            .replace("rollback: [", "Rollback: [")
            .replace("[retry, rollback, escalate, ignore]", "retry, rollback , escalate, ignore")
            .replace("safest", "s\u00fbrest \ud83d\ude00 $${x}")
            .replace("\n", "\r\n");
    DecisionResult<String> result = bench(typed).decisions().decide(REQUEST);
    assertThat(result.decision() + result.policy().outcome()).isEqualTo("rollbackALLOW");
    assertThat(result.provenance().objective()).contains("s\u00fbrest \ud83d\ude00");
  }

  @Test
  void theBuildersHybridRulesCoverEveryDecisionAndTheStricterRuleWins() {
    Lab lab =
        bench(INCIDENTS)
            .with(
                Decisions.builder()
                    .hybridRule("state.frozen", Action.DENY, "A freeze is on")
                    .hybridRule("true", Action.ALLOW, "Go on"))
            .lab();
    Map<DecisionRequest<String>, Action> expected =
        Map.of(
            PLAIN.provider("mock"), Action.ALLOW,
            PLAIN.provider("mock").state(Map.of("frozen", true)), Action.DENY,
            PLAIN.provider("mock").state(Map.of("frozen", "maybe")), Action.DENY,
            PLAIN.provider("mock").risk(Risk.CRITICAL), Action.REVIEW,
            incidentWith("amount", 5000), Action.REVIEW,
            REQUEST.state(Map.of("amount", 5000, "frozen", true)), Action.DENY);
    expected.forEach(
        (request, action) ->
            assertThat(lab.run(request).result().policy().outcome()).isEqualTo(action));
    invalid(
        "hybrid rule: the expression", () -> Decisions.builder().hybridRule("<", Action.DENY, "x"));
  }

  @Test
  void aRequestMayBringItsDefinitionButNotReplaceOneOrShareItsCache() {
    Decisions decisions = bench(INCIDENTS).decisions();
    for (String choice : List.of("a", "b")) {
      DecisionRequest<String> request =
          DecisionRequest.of(two().rule("true", choice)).strategy(Strategy.RULES).cache(true);
      assertThat(decisions.decide(request).decision()).isEqualTo(choice);
      assertThat(decisions.decide(request).provenance().cached()).isTrue();
    }
    DecisionDefinition twin = DecisionDefinition.of("Incident-Remediation", "Pick", List.of("a"));
    invalid("is already defined", () -> decisions.decide(DecisionRequest.of(twin)));
  }

  @Test
  void aNameInAnotherCaseOrWithATypoDoesNotShedItsDefinition() {
    Decisions decisions = bench(INCIDENTS).decisions();
    assertThat(decisions.decide("Incident_Remediation", INCIDENT, Remedy.class).risk())
        .isEqualTo(Risk.HIGH);
    DecisionRequest<String> near =
        DecisionRequest.named("incident-remedation").objective("Mend it");
    invalid("did you mean", () -> decisions.decide(near.choices(Remedy.class)));
    assertThat(decisions.decide(near.choices(List.of("a"))).risk()).isEqualTo(Risk.MEDIUM);
  }

  @ParameterizedTest
  @CsvSource({"yes, 1", "1, 1", "crushed, 1", "FALSE, 0", "No, 0", "off, 0", "0, 0", "' ', 0"})
  void textThatSaysNoIsNotTruthy(String text, double confidence) {
    DecisionRequest<String> request =
        DecisionRequest.of(two().evidence("x", "damaged").score("a", "x", 1, "truthy"));
    assertThat(bench("").decisions().decide(request.state(Map.of("damaged", text))).confidence())
        .isEqualTo(confidence);
  }

  @Test
  void aNumberGivenAsTextGoesToReviewAndDoesNotSlipPastANegativeWeight() {
    Decisions decisions = bench(INCIDENTS).decisions();
    DecisionDefinition wary =
        two()
            .evidence("paid", "paid")
            .evidence("flags", "flags")
            .score("a", "paid", 1, "truthy")
            .score("a", "flags", -1, "gt0");
    DecisionRequest<String> request = DecisionRequest.of(wary).bands(0.5, 0.5);
    assertThat(decisions.decide(request.state(Map.of("paid", true, "flags", 0))).status())
        .isEqualTo(Status.COMPLETED);
    assertThat(decisions.decide(request.state(Map.of("paid", true, "flags", "3"))).policy())
        .isEqualTo(
            new ResultParts.Policy(
                Action.REVIEW, "gt0 cannot be judged: the evidence flags is text, not a number"));
    assertThat(decisions.decide(incidentWith("errorRate", "0.38")).policy().reason())
        .contains("errorRate is text, not a number");
  }

  @Test
  void longReasoningIsCutBetweenWholeCharacters() {
    DecisionProvider wordy =
        Providers.local("p", q -> DecisionProvider.Proposal.of("a", 1, "x" + "😀".repeat(3000)));
    assertThat(bench("").with(Decisions.builder().model(wordy)).decide(PLAIN).reasoning())
        .endsWith("😀…");
  }

  enum Undo {
    ROLL_BACK
  }

  @Test
  void aResultsJsonSpellsItsChoiceAsTheDefinitionDoes() {
    DecisionDefinition one = DecisionDefinition.of("one", "Pick", List.of("Roll-back"));
    Decisions decisions = bench("").with(Decisions.builder().define(one));
    DecisionResult<Undo> result = decisions.decide("one", INCIDENT, Undo.class);
    assertThat(result.toJson()).isEqualTo(decisions.find(result.id()).orElseThrow().toJson());
  }

  interface OnCall {
    @Decision(name = "incident-remediation", risk = Risk.CRITICAL)
    DecisionResult<Remedy> remedy(Map<String, Object> incident);

    default Remedy usual() {
      return remedy(INCIDENT).decision();
    }
  }

  interface Untyped {
    @Decision(objective = "Pick")
    String pick(Object state);
  }

  @Test
  void anAnnotatedInterfaceDecides() {
    Decisions decisions = bench(INCIDENTS).decisions();
    OnCall onCall = decisions.implement(OnCall.class);
    assertThat(onCall.usual()).isEqualTo(Remedy.ROLLBACK);
    assertThat(onCall.remedy(INCIDENT).risk()).isEqualTo(Risk.CRITICAL);
    invalid("Untyped.pick must", () -> decisions.implement(Untyped.class));
    invalid("unknown decision", () -> bench("").decisions().implement(OnCall.class));
  }
}
