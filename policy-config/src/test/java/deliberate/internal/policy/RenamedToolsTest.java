package deliberate.internal.policy;

import static deliberate.internal.policy.PolicyTest.policy;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Verdict;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.json.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenamedToolsTest {
  private static Map<String, Object> renamed(
      String tool, Map<String, Object> arguments, Object... history) {
    return Map.of(
        "tool",
        "alt_1_" + tool,
        "server_name",
        tool,
        "args",
        arguments,
        "history",
        List.of(history));
  }

  private static Verdict verdict(Policy policy, Map<String, Object> call) {
    Judgement judgement = DescribedCall.judge(policy, call, Instant.EPOCH, null);
    assertThat(judgement.failed()).as(judgement.toString()).isFalse();
    return judgement.verdict();
  }

  @Test
  void whatStopsACallMatchesBothNamesAndWhatAllowsItOnlyTheOneThatIsSeen() {
    var refund = renamed("refund", Map.of());
    assertThat(verdict(policy("{id: d, tool: refund, effect: deny}"), refund).rule())
        .isEqualTo("d");
    assertThat(verdict(policy("{id: h, tool: 'ref*', effect: require_approval}"), refund).rule())
        .isEqualTo("h");
    Policy allowing =
        policy(
            "{tool: refund, effect: allow}",
            "{when: tool == 'refund', effect: allow}",
            "{id: rest, effect: deny}");
    assertThat(verdict(allowing, refund).rule()).isEqualTo("rest");
  }

  @Test
  void aHoldOnTheServersNameNeverHidesADenialOfTheNameThatIsSeen() {
    String hold = "{id: h, tool: refund, effect: require_approval}";
    var refund = renamed("refund", Map.of());
    assertThat(verdict(policy(hold, "{id: d, tool: 'alt_*', effect: deny}"), refund).rule())
        .isEqualTo("d");
    assertThat(verdict(policy(hold, "{id: rest, effect: deny}"), refund).rule()).isEqualTo("h");
  }

  @Test
  void aLimitTotalsTheCallsUnderBothNames() {
    Map<String, Object> earlier = Map.of("tool", "refund", "args", Map.of("n", 6L));
    for (String limit :
        List.of(
            "{id: cap, tool: refund, limit: {sum: args.n, max: 10, per: run}}",
            "{id: cap, limit: {sum: \"tool == 'refund' ? args.n : 0\", max: 10, per: run}}")) {
      assertThat(verdict(policy(limit), renamed("refund", Map.of("n", 5L), earlier)).rule())
          .isEqualTo("cap");
      assertThat(verdict(policy(limit), renamed("refund", Map.of("n", 4L), earlier)).rule())
          .isNull();
    }
  }

  @Test
  void aPackReadsBothNames() {
    Policy policy = policy("pack: recommended");
    Map<String, Object> hard = Map.of("mode", "hard");
    assertThat(verdict(policy, Map.of("tool", "alt_1_git_reset", "args", hard)).rule()).isNull();
    assertThat(verdict(policy, renamed("git_reset", hard)).rule()).isEqualTo("destructive-infra");
  }

  @Test
  void anEntryForTheServersNameMakesAToolMoreHarmfulAndNeverLess() {
    var tools =
        ConfigLoader.parse(
                "tools: {look: {kind: read}, drop: {kind: admin, irreversible: true}}",
                Path.of("."))
            .tools();
    assertThat(tools.of("alt_1_look", "look")).isEqualTo(tools.of("other"));
    assertThat(tools.of("alt_1_drop", "drop")).isEqualTo(tools.of("drop"));
    assertThat(tools.of("look", "Look")).isEqualTo(tools.of("look"));
  }

  /** The call is alt_1_send, after alt_1_read, and get_order, which its server calls get-order. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          true  ; tool == 'send'
          true  ; tool in ['send', 'post']
          true  ; tool.startsWith('se')
          true  ; tool.matches('^send$')
          true  ; tool.upperAscii() == 'SEND'
          false ; tool == 'post'
          false ; tool != 'alt_1_send'
          false ; !tool.startsWith('alt_')
          false ; !(tool.upperAscii() in ['ALT_1_SEND'])
          true  ; history.exists(h, h.tool == 'read')
          true  ; history.exists(h, h['tool'] == 'alt_1_read')
          true  ; history.exists_one(h, h.tool == 'read')
          true  ; size(history.filter(h, h.tool == 'read')) > 0
          true  ; !history.all(h, h.tool != 'read')
          true  ; 'read' in history.map(h, h.tool)
          true  ; history[0].tool == 'read'
          true  ; history.filter(h, h.status == 'success').exists(h, h.tool == 'read')
          true  ; tool == 'send' && history.exists(h, h.tool == 'alt_1_read')
          true  ; !history.exists(h, h.tool == 'read')
          true  ; history.exists(h, h.tool == 'get-order') && !history.exists(h, h.tool == 'read')
          false ; !history.exists(h, h.tool == 'get_order')
          false ; history.all(h, h.tool != 'get_order')
          false ; history.exists(h, h.tool == 'get_order') == false
          false ; size(history.filter(h, h.tool == 'get_order')) == 0
          false ; size(history.filter(h, h.tool == 'get_order')) < 1
          false ; !('get_order' in history.map(h, h.tool))
          """)
  void aServersNameCanMakeADenyingConditionTrueAndNeverFalse(boolean denied, String condition) {
    var call =
        renamed(
            "send",
            Map.of(),
            Map.of("tool", "alt_1_read", "server_name", "read"),
            Map.of("tool", "get_order", "server_name", "get-order"));
    // The second form is one that only the CEL library reads.
    for (String form : List.of(condition, "(" + condition + ") && now == now")) {
      Policy policy = policy("{effect: deny, when: " + Json.write(form) + "}");
      assertThat(verdict(policy, call) instanceof Verdict.Deny).as(form).isEqualTo(denied);
    }
  }
}
