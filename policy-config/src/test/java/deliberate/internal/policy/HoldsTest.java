package deliberate.internal.policy;

import static deliberate.internal.policy.PolicyTest.policy;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Verdict;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.json.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HoldsTest {
  private static final String PACK = "pack: recommended";
  private static final String DENY = "{id: d, tool: shell, effect: deny}";

  private final List<String> steps = new ArrayList<>();

  /** Both credential-read and production-write hold this call. */
  private String judge(Policy policy) {
    var arguments = Map.of("command", "cat ~/.ssh/id_rsa; kubectl --context prod apply -f a.yaml");
    Verdict verdict =
        DescribedCall.judge(
                policy, Map.of("tool", "shell", "args", arguments), Instant.EPOCH, steps)
            .verdict();
    String assignee = verdict instanceof Verdict.Hold hold ? " for " + hold.assignee() : "";
    return Effect.of(verdict).word() + " by " + verdict.rule() + assignee;
  }

  @Test
  void aDenialAfterAnyNumberOfPacksHoldsWins() {
    assertThat(judge(policy(PACK, "{tool: shell, mode: observe, effect: allow}", DENY)))
        .isEqualTo("deny by d");
    assertThat(steps)
        .anyMatch(
            step ->
                step.matches("credential-read .* holds the call, unless a later rule denies it"))
        .anyMatch(step -> step.matches("production-write .* the hold of credential-read stands"))
        .last()
        .asString()
        .endsWith("matches and decides");
    assertThat(judge(policy(PACK, "{id: broken, when: args.nope, effect: allow}")))
        .isEqualTo("deny by broken");
  }

  @Test
  void onlyTheFirstLaterRuleThatMatchesIsAsked() {
    assertThat(judge(policy(PACK, "{effect: allow}", DENY)))
        .isEqualTo("require_approval by credential-read for null");
    assertThat(judge(policy(PACK, "{effect: require_approval, assignee: sec}", DENY)))
        .isEqualTo("require_approval by credential-read for sec");
    assertThat(judge(policy("{pack: recommended, assignee: ops}", "{effect: require_approval}")))
        .isEqualTo("require_approval by credential-read for ops");
  }

  @Test
  void theDefaultIsNotAskedAfterAPacksHold() {
    String yaml = "policy: {default: deny, rules: [{pack: recommended}]}";
    assertThat(judge(ConfigLoader.parse(yaml, Path.of(".")).policy()))
        .startsWith("require_approval");
  }

  @Test
  void aLimitDeniesAfterAPacksHoldOrLendsItsAssignee() {
    assertThat(judge(policy(PACK, "{id: cap, limit: {max: 0, per: run}}")))
        .isEqualTo("deny by cap");
    assertThat(
            judge(
                policy(
                    PACK,
                    "{id: cap, limit: {max: 0, per: run}, effect: require_approval, assignee: sec}")))
        .isEqualTo("require_approval by credential-read for sec");
  }

  @Test
  void aUsersOwnHoldDecidesAndIsWarnedOfOnceForRecommended() {
    Policy policy =
        policy("{id: h, tool: shell, effect: require_approval}", PACK, "{id: rest, effect: deny}");
    assertThat(judge(policy)).isEqualTo("require_approval by h for null");
    assertThat(policy.hiddenDenials())
        .singleElement()
        .asString()
        .contains(
            "deliberate.yaml:5: rule \"destructive-infra\"",
            "\"h\"",
            "deliberate.yaml:4",
            "move the denial above");
    assertThat(policy(PACK, DENY).hiddenDenials()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          true  ; pay   ; args.n > 5                  ; pay   ; args.to == 'x'
          true  ; p*    ; args.n >= 5                 ; *y    ; args.n <= 5
          true  ; pay   ; args.n > 5                  ; pay   ; args.n < 5.5
          true  ; pay   ; args.n > 5 || args.a        ; pay   ; args.n < 0
          true  ; pay   ; args.to != 'x'              ; pay   ; args.to != 'y'
          true  ; pay   ; args.n > 5                  ; *     ; tool.startsWith('p')
          true  ; pay   ; int(args.n) > 5             ; pay   ; int(args.m) < 0
          false ; pay   ; args.n > 5                  ; wipe  ; args.to == 'x'
          false ; get_* ; args.n > 5                  ; set_* ; args.to == 'x'
          false ; pay   ; args.n > 5                  ; pay   ; args.n <= 5
          false ; pay   ; args.n > 5 && args.n <= 50  ; pay   ; 50 < args.n
          false ; pay   ; args.n > 5                  ; pay   ; args.n < 0 || args.n == 1.0
          false ; pay   ; args.to in ['x', 'y']       ; pay   ; args.to == 'z' && args.a
          false ; pay   ; args.to == 'x'              ; pay   ; !(args.to in ['x', 'y'])
          false ; pay   ; 'ops' in principal.roles    ; pay   ; !('ops' in principal.roles)
          false ; pay   ; args.n > 5                  ; *     ; tool.startsWith('drop_')
          false ; pay   ; double(args.n) > 5.0        ; pay   ; double(args.n) < 0.0
          false ; pay   ; sqlKind(args.q) == 'write'  ; pay   ; sqlKind(args.q) == 'destructive'
          """)
  void aHoldIsWarnedOfUnlessNoCallCanMatchTheLaterDenialToo(
      boolean warned, String held, String when, String denied, String unless) {
    String rule = "{tool: '%s', when: %s, effect: %s}";
    String hold = rule.formatted(held, Json.write(when), "require_approval");
    String denial = rule.formatted(denied, Json.write(unless), "deny");
    assertThat(policy(hold, denial).hiddenDenials()).hasSize(warned ? 1 : 0);
    assertThat(policy(denial, hold).hiddenDenials()).isEmpty();
  }
}
