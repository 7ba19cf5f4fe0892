package deliberate.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Principal;
import deliberate.api.Verdict;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PolicyTest {
  private static final Instant NOW = Instant.parse("2026-03-02T10:00:00Z");
  private final ConversationHistory past = new ConversationHistory();

  static Policy policy(String... rules) {
    return ConfigLoader.parse(
            "labels: {env: prod}\npolicy:\n  rules:\n    - " + String.join("\n    - ", rules),
            Path.of("."))
        .policy();
  }

  private static Policy denyWhen(String condition) {
    return policy("{id: r, effect: deny, when: " + Json.write(condition) + "}");
  }

  private Judgement judge(Policy policy, String json) throws JsonException {
    return policy.judge(
        new PolicyInput("refund", new Arguments.Values(Json.parseObject(json)), null, NOW, past));
  }

  @Test
  void theFirstMatchDecidesAndObservingRulesOnlyReport() throws Exception {
    Policy policy =
        policy(
            "{id: other, tool: lookup, effect: deny}",
            "{id: trial, mode: observe, effect: deny}",
            "{id: broken, mode: observe, when: args.nope, effect: allow}",
            "{id: big, tool: 'ref*', when: args.amount > 500, effect: require_approval, assignee: a}",
            "{id: rest, effect: deny}");
    Judgement big = judge(policy, "{\"amount\":9e3}");
    assertThat(big.verdict()).isEqualTo(new Verdict.Hold("big", null, "a"));
    assertThat(big.observed()).extracting(Verdict::rule).containsExactly("trial", "broken");
    assertThat(judge(policy, "{\"amount\":500.0}").verdict().rule()).isEqualTo("rest");
  }

  @Test
  void noSpellingOfAnAmountSlipsPastAThreshold() throws Exception {
    Policy policy = denyWhen("args.amount > 500");
    for (String amount :
        "501 \"9000\" null [] true 1e999 500.00000000000000001 99999999999999999999"
            .split(" ", -1)) {
      assertThat(judge(policy, "{\"amount\":" + amount + "}").verdict())
          .as(amount)
          .isInstanceOf(Verdict.Deny.class);
    }
    Policy converting = denyWhen("double(args.amount) > 500.0");
    assertThat(judge(converting, "{\"amount\":\"NaN\"}").failed()).isTrue();
    assertThat(judge(converting, "{\"amount\":\"90\"}").verdict())
        .isInstanceOf(Verdict.Allow.class);
  }

  @Test
  void anErrorNamesRuleAndCauseButNoValue() throws Exception {
    assertThat(judge(denyWhen("args.amount > 500"), "{}").verdict().reason())
        .isEqualTo(
            "rule r cannot be evaluated: the key \"amount\" is missing in `args.amount > 500`");
    assertThat(judge(denyWhen("args.amount > 500"), "{\"arg0\":1,\"arg1\":2}").verdict().reason())
        .endsWith("; args has arg0, arg1");
    for (String condition :
        new String[] {"int(args.a) > 1", "labels[args.a] == 'x'", "args.a > 1", "args.a"}) {
      Judgement judgement = judge(denyWhen(condition), "{\"a\":\"hunter2\"}");
      assertThat(judgement.failed()).as(condition).isTrue();
      assertThat(judgement.verdict().reason()).doesNotContain("hunter2");
    }
  }

  @Test
  void aValueThatIsReachedByIndexKeepsItsOwnType() throws Exception {
    String arguments = "{\"in\":{\"list\":[1,2],\"map\":{\"a\":1},\"text\":\"a\",\"half\":0.5}}";
    for (String condition :
        new String[] {
          "size(args['in']['list']) == 2",
          "size(args['in']['map']) == 1",
          "args['in']['list'][1] > 1.5",
          "string(args['in']['half']) == '0.5'",
          "strings.quote(args['in']['text']).size() == 3 && type(args['in']['text']) == string",
          "type(now) == google.protobuf.Timestamp && now - duration('1h') < now"
        }) {
      assertThat(judge(denyWhen(condition), arguments).verdict())
          .as(condition)
          .isEqualTo(new Verdict.Deny("r", null));
    }
  }

  @Test
  void conditionsSeeEveryVariable() {
    Policy policy =
        denyWhen(
            "tool.upperAscii() == 'T' && labels.env == 'prod' && now.getHours() == 10 && args.a == null"
                + " && 'ops' in principal.roles && principal.id == 'u' && !has(principal.tenant) && history == []");
    Arguments args = new Arguments.Values(Collections.singletonMap("a", null));
    assertThat(
            policy.judge(new PolicyInput("t", args, Principal.of("u", "ops"), NOW, past)).verdict())
        .isEqualTo(new Verdict.Deny("r", null));
  }

  @Test
  void anAbsentPrincipalHasNoRolesAndComparingItsIdDenies() throws Exception {
    assertThat(judge(denyWhen("'ops' in principal.roles"), "{}").verdict())
        .isInstanceOf(Verdict.Allow.class);
    assertThat(judge(denyWhen("principal.id == 'guest'"), "{}").failed()).isTrue();
  }

  @Test
  void unreadableArgumentsDenyOnlyWhereARuleNeedsThem() {
    PolicyInput question =
        new PolicyInput("t", new Arguments.Unreadable("cut off"), null, NOW, past);
    assertThat(denyWhen("tool == 'other'").judge(question).verdict())
        .isInstanceOf(Verdict.Allow.class);
    assertThat(denyWhen("has(args.a) && false").judge(question).verdict().reason())
        .contains("cut off");
  }

  @Test
  void aBadPatternStopsTheConfigOrIfACallSuppliesItTheCall() throws Exception {
    assertThatThrownBy(() -> denyWhen("args.a.matches('(?=x)')"))
        .hasMessageContainingAll("deliberate.yaml:4:", "no look-around");
    assertThatThrownBy(() -> denyWhen("matches(args.a, '((a{1000}){1000}){1000}')"))
        .hasMessageContaining("more than 10000 parts");

    Policy supplied = denyWhen("tool.matches(args.a)");
    assertThat(judge(supplied, "{\"a\":\"^ref\"}").verdict())
        .isEqualTo(new Verdict.Deny("r", null));
    assertThat(judge(supplied, "{\"a\":\"((a{1000}){1000}){1000}\"}").verdict().reason())
        .contains("more than 10000 parts");
  }

  @Test
  void runawayComprehensionsDeny() throws Exception {
    Policy policy = denyWhen("args.l.exists(a, args.l.exists(b, args.l.exists(c, a + b + c < 0)))");
    assertThat(
            judge(policy, Json.write(Map.of("l", Collections.nCopies(2000, 1L))))
                .verdict()
                .reason())
        .contains("steps");
  }

  @Test
  void aLimitIsChargedPastAnEarlierAllowAndABadAmountDenies() throws Exception {
    Policy policy =
        policy("{effect: allow}", "{id: cap, limit: {sum: args.n, max: 20, per: 24h, by: args.o}}");
    LimitCharge charge = judge(policy, "{\"n\":0.1,\"o\":7.0}").charges().get(0);
    assertThat(charge.amount()).isEqualByComparingTo("0.1");
    assertThat(charge.by()).isEqualTo("7");
    assertThat(charge.per()).isEqualTo(new LimitCharge.Per.Window(Duration.ofDays(1)));
    assertThat(judge(policy, "{\"n\":-1,\"o\":7}").verdict().reason()).contains("negative");
    assertThat(judge(policy, "{\"n\":\"1\",\"o\":7}").verdict().reason()).contains("not a number");
  }

  @Test
  void historyAnswersPrerequisitesAndDeniesPastItsCap() throws Exception {
    Policy policy = denyWhen("!history.exists(h, h.tool == 'lookup' && h.args.o == args.o)");
    ConversationEvent lookup = new ConversationEvent.Called("lookup", Map.of("o", "A"), "success");
    assertThat(policy.remembers(lookup)).isTrue();
    past.add(lookup);
    assertThat(judge(policy, "{\"o\":\"A\"}").verdict()).isInstanceOf(Verdict.Allow.class);
    assertThat(judge(policy, "{\"o\":\"B\"}").verdict()).isEqualTo(new Verdict.Deny("r", null));
    Collections.nCopies(HistoryValues.MAX_CALLS, lookup).forEach(past::add);
    assertThat(judge(policy, "{\"o\":\"A\"}").verdict().reason()).contains("more than 10000 calls");
  }

  @Test
  void argumentsThatHistoryCouldNotKeepDenyRulesThatReadThem() throws Exception {
    past.add(
        new ConversationEvent.Called(
            "upload", Map.of("data", "x".repeat(HistoryValues.MAX_ARGUMENT_CHARS)), "success"));
    Judgement judged = judge(denyWhen("history.exists(h, has(h.args.data))"), "{}");
    assertThat(judged.failed()).isTrue();
    assertThat(judged.verdict().reason()).contains("history keeps only 2 MiB");
  }

  @Test
  void onlyRulesThatCanNeverDecideAreShadowed() {
    Policy policy =
        policy(
            "{id: a, tool: 'get_*', effect: allow}",
            "{id: b, tool: 'get_secret*', effect: deny}",
            "{id: c, tool: 'g*', effect: deny}",
            "{id: d, tool: pay, when: args.n > 5, effect: require_approval}",
            "{id: e, tool: pay, when: args.n > 50, effect: deny}",
            "{id: f, tool: pay, when: args.n >= 5, effect: deny}",
            "{id: g, tool: get_x, limit: {max: 1, per: run}}");
    assertThat(policy.shadowedRules())
        .satisfiesExactly(
            line -> assertThat(line).contains("\"b\" is shadowed by \"a\""),
            line -> assertThat(line).contains("\"e\" is shadowed by \"d\""));
  }
}
