package deliberate.internal.config;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamedToolsTest {
  private static List<String> warnings(String yaml, String... called) {
    return new NamedTools(ConfigLoader.parse(yaml, Path.of("."))).misspellings(Set.of(called));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "history.exists(h, h.tool == 'query_customers')",
        "!history.exists(call, 'QueryCustomers' != call['tool'])",
        "tool in ['send', 'queryCustomer']",
        "tool == 'queryCusotmers' && now.getHours() > 17",
        "history.filter(h, h.status == 'success').exists(h, h.tool == 'query-customers')",
        "'query_customers' in history.map(h, h.tool)",
        "history[size(history) - 1].tool == 'query_customers'"
      })
  void aNameInAConditionIsCheckedAgainstEachSourceOfNames(String condition) {
    String rules =
        "policy:\n  rules:\n  - {id: r, effect: deny, when: " + Json.write(condition) + "}\n";
    for (List<String> found :
        List.of(
            warnings(rules, "queryCustomers"),
            warnings(rules + "tools: {queryCustomers: {kind: read}}"),
            warnings(rules + "methods: [{class: a.Crm, method: queryCustomers}]"),
            warnings(rules + "  - {tool: queryCustomers, effect: allow}"),
            warnings(rules + "  - {tool: queryCustomers, effect: allow}", "queryCustomers"))) {
      assertThat(found)
          .singleElement()
          .asString()
          .contains("deliberate.yaml:3: rule \"r\"", "does not cover \"queryCustomers\"");
    }
    assertThat(warnings(rules)).isEmpty();
  }

  @Test
  void twoRulesThatSpellOneToolDifferentlyAreWarnedOfOnce() {
    assertThat(
            warnings(
                "policy: {rules: [{tool: payInvoice, effect: allow}, {tool: pay_invoice, effect: deny}]}"))
        .hasSize(1);
  }

  @Test
  void aTrustedToolIsCheckedToo() {
    assertThat(
            warnings(
                "policy: {rules: [{pack: untrusted-arguments, trusted: [get_contacts]}]}",
                "getContacts"))
        .singleElement()
        .asString()
        .contains("\"get_contacts\"");
  }

  @Test
  void namesThatAreLikelyTwoToolsAreLeftAlone() {
    String yaml =
        """
        tools: {send_email: {}, send_mail: {}}
        policy:
          rules:
            - {tool: set_price, when: "!history.exists(h, h.tool == 'get_price')", effect: deny}
            - {tool: get_user, effect: allow}
            - {tool: get_users, effect: deny}
            - {tool: [pay_invoice, payInvoice, search_v1], effect: deny}
            - {tool: search_v2, when: "args.steps.exists(s, s.tool == 'setPrice')", effect: deny}
            - {tool: void-invoice, effect: deny}
        """;
    assertThat(warnings(yaml)).isEmpty();
    assertThat(
            warnings(yaml, "get_user", "send_mail", "payInvoice", "void_invoice", "void-invoice"))
        .isEmpty();
  }
}
