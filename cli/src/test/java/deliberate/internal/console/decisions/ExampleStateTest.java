package deliberate.internal.console.decisions;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.decision.DecisionRequest;
import deliberate.decision.DecisionResult;
import deliberate.decision.Decisions;
import deliberate.internal.config.Config;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.definition.DefinitionReader;
import deliberate.internal.engine.Engine;
import deliberate.internal.json.Json;
import deliberate.internal.link.EngineLink;
import deliberate.internal.notice.Notices;
import java.nio.file.Path;
import java.time.Clock;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExampleStateTest {
  private static final String CONFIG =
      """
      policy:
        rules:
          - {id: stop, tool: pay, when: "%s", effect: deny}
          - {id: cap, tool: pay, limit: {sum: args.total, max: 100, per: 1h}}
          - {id: may-pay, tool: pay, effect: allow}
      decisions:
        claim:
          choices: [wait, pay, decline]
          evidence: {projections: [{key: good, %s}, {key: bad, from: fraud.score, transform: boolean, gte: 0.8}]}
          scoring: {pay: [{evidence: good, weight: 1, when: %s}], decline: [{evidence: bad, weight: 1}]}
          hybrid_rules: [{when: "%s", then: review}]
          execution: {pay: {capability: pay}}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "from: damaged ; truthy ; state.amount >= 5000 ; args.frozen",
        "from: amount ; truthy ; 5000 <= evidence.good ; args.account.frozen == true",
        "from: order.tier ; present ; state.order.tier in ['gold'] ; args.note.contains('z')",
        "from: items ; truthy ; size(state.items) > 3 ; 'eu' in args.regions",
        "from: count ; gt0 ; has(state.vip) && state.vip ; args.a + args.b > 9",
        "from: a, transform: delta, against: b ; gt0 ; 'x' == state.kind ; args.tags.exists(t, t == 'x')",
        "from: a, transform: ratio, against: b ; truthy ; state.late || state.lost ; double(args.a) > 9.5",
        "from: age, transform: boolean, gt: 1, lt: 2 ; truthy ; state.age > 90 ; args.user.startsWith('x')",
        "from: age, transform: boolean, lt: 0.5 ; truthy ; evidence.bad ; args.frozen"
      })
  void theExampleGivesAllTheEvidenceAndNoRuleFailsOnIt(
      String projection, String when, String rule, String gateRule, @TempDir Path home)
      throws Exception {
    Config config = ConfigLoader.parse(CONFIG.formatted(gateRule, projection, when, rule), home);
    var definition = DefinitionReader.all(config.decisions()).get("claim");
    String state = ExampleState.of(new LabDefinition(definition, config.policy()));

    try (Engine engine = new Engine(config, Clock.systemUTC(), new Notices(line -> {}))) {
      var request = DecisionRequest.named("claim").state(Json.parseObject(state)).execute(true);
      DecisionResult<String> result =
          EngineLink.using(engine.api(getClass()), Decisions::create).lab().run(request).result();

      assertThat(result.decision() + " " + result.status())
          .as(state + result.toJson())
          .isEqualTo("pay COMPLETED");
      assertThat(result.policy().reason()).doesNotContain("passed over");
    }
  }
}
