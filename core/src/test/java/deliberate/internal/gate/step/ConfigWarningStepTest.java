package deliberate.internal.gate.step;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Principal;
import deliberate.internal.call.Call;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.notice.Notices;
import deliberate.internal.run.CallScope;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigWarningStepTest {
  @TempDir Path folder;

  @Test
  void aToolWhoseNameTheConfigJustMissesIsWarnedOfOnce() {
    String yaml =
        """
        capture: {tools: deletUser}
        policy:
          rules:
            - {id: big, tool: [pay_invoice, refund, refunds, cat, 'get*'], effect: deny}
        """;
    assertThat(
            warnings(yaml, null, "payInvoice", "payInvoice", "refunds", "cut", "get", "deleteUser"))
        .satisfiesExactly(
            first ->
                assertThat(first)
                    .contains(
                        "deliberate.yaml:4: rule \"big\"", "\"pay_invoice\"", "\"payInvoice\""),
            second -> assertThat(second).contains("capture.tools", "\"deleteUser\""));
  }

  @Test
  void soIsOneInAConditionThoughAnotherRuleSpellsItRight() {
    String yaml =
        """
        policy:
          rules:
            - {tool: queryCustomers, effect: allow}
            - {id: leak, when: "history.exists(h, h.tool == 'query_customers')", effect: deny}
        """;
    assertThat(warnings(yaml, null, "send", "queryCustomers"))
        .singleElement()
        .asString()
        .contains("deliberate.yaml:4: rule \"leak\"", "\"query_customers\"");
  }

  @Test
  void soIsAMethodThatARuleNamesAsJavaDoes() {
    String yaml =
        """
        methods: [{class: a.Ledger, method: send, name: transfer}, {class: a.Ledger, method: close}]
        policy: {rules: [{tool: [send, Ledger.close], effect: deny}]}
        """;
    assertThat(warnings(yaml, null, "transfer", "close", "other"))
        .satisfiesExactly(
            first -> assertThat(first).contains("\"send\"", "\"transfer\""),
            second -> assertThat(second).contains("\"Ledger.close\""));
  }

  @Test
  void anIdentityThatFindsNobodyIsWarnedOfOnce() {
    String yaml = "identity: {id: mdc.user_id}";
    assertThat(warnings(yaml, Principal.of("u"), "pay")).isEmpty();
    assertThat(warnings("", null, "pay")).isEmpty();
    assertThat(warnings(yaml, null, "pay", "pay"))
        .singleElement()
        .asString()
        .contains("\"user_id\"");
  }

  private List<String> warnings(String yaml, Principal principal, String... tools) {
    List<String> said = new ArrayList<>();
    try (Engine engine =
        new Engine(ConfigLoader.parse(yaml, folder), Clock.systemUTC(), new Notices(said::add))) {
      CallScope scope = engine.adapterServices().scopes().process().withPrincipal(principal);
      for (String tool : tools) {
        if (engine
                .adapterServices()
                .gate()
                .enter(Call.of("test", tool, null, SentArguments.of(Map.of())), scope)
            instanceof AdmittedCall admitted) {
          admitted.run(() -> "done");
        }
      }
    }
    return said;
  }
}
