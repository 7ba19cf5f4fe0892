package deliberate.springai;

import static deliberate.internal.harness.Cases.DELIBERATED;
import static deliberate.internal.harness.Cases.SMALL;
import static deliberate.internal.harness.Cases.once;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import deliberate.internal.harness.Session;
import deliberate.internal.harness.Session.Conversation;
import host.springai.ConfirmingLoop;
import host.springai.LayersHost;
import host.springai.Release;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Coverage is required here, so that a false alarm would end its conversation in an error. */
class SpringAiLayersTest {
  private static final String CONFIG =
      Cases.POLICY
          + """
              - {id: on-server, tool: shop-wipe, effect: deny}
              - {id: one-a-chat, tool: refund, when: args.order == "B", limit: {max: 1, per: conversation}, effect: deny}
          capture: {mode: best-effort}
          coverage: require
          """;
  private static final String WIPE = "{\"target\":\"x\"}";
  private static final String ORDER_B = SMALL.replace("A", "B");

  private static Session session;

  @BeforeAll
  static void converse(@TempDir Path folder) {
    Map<String, List<Turn>> cases = new HashMap<>();
    for (String variant : List.of("own-loop", "own-manager", "own-model")) {
      cases.put(
          variant + "/both",
          together(new Call("c1", "refund", DELIBERATED), new Call("c2", "wipe", WIPE)));
    }
    for (String variant : List.of("own-code-manager", "own-code-stream", "unguarded-loop")) {
      cases.put(variant + "/wipe", once("wipe", WIPE));
    }
    for (String variant : List.of("two-servers", "two-servers-decorated")) {
      cases.put(
          variant + "/wipe",
          together(
              new Call("c1", "shop_wipe", WIPE),
              new Call("c2", "alt_2_shop_wipe", WIPE),
              new Call("c3", "alt_1_shop_refund", SMALL)));
    }
    cases.put("capped/twice", together(new Call("c1", "ping", "{}"), new Call("c2", "ping", "{}")));
    if (ConfirmingLoop.isAvailable()) {
      cases.put(
          "confirming/rejected",
          List.of(
              Turn.of(
                  new Call("c1", "refund", DELIBERATED),
                  new Call("c2", "refund", DELIBERATED),
                  new Call("c3", "wipe", WIPE))));
      cases.put(
          "confirming/limited",
          List.of(
              Turn.of(new Call("c4", "refund", ORDER_B)),
              Turn.of(new Call("c5", "refund", ORDER_B))));
    }
    session = Session.of(Jvm.in(folder).config(CONFIG), LayersHost.class, cases);
  }

  private static List<Turn> together(Call... calls) {
    return List.of(Turn.of(calls));
  }

  @Test
  void theApplicationsOwnCallbacksAreGuardedOnceWhoeverCallsThem() {
    for (String variant : List.of("own-loop", "own-manager", "own-model")) {
      Conversation seen = session.of(variant, "both");
      assertThat(seen.effects()).as(variant).containsExactly("refunded A 90.0");
      assertThat(seen.told().get(1)).contains("no-wipes");
      assertThat(seen.ending()).isEqualTo("ANSWER done");
      // A loop's calls are in the process's run, which is named after its main class.
      String task = variant.equals("own-loop") ? LayersHost.class.getName() : variant + "/both";
      assertThat(
              Records.show(
                  session.jvm().records().forksOf(task), "/decision_type", "/outcome_status"))
          .containsExactly("deliberated success", "observed blocked");
    }
  }

  @Test
  void aCallThatGoesRoundEveryCallbackIsFoundAtTheModel() {
    for (String variant : List.of("own-code-manager", "own-code-stream", "unguarded-loop")) {
      Conversation seen = session.of(variant, "wipe");
      assertThat(seen.effects()).as(variant).containsExactly("wiped x");
      assertThat(
              seen.show("/decision_type", "/source", "/tool_call_id", "/chosen/arguments/target"))
          .as(variant)
          .containsExactly("unguarded spring-ai c1 x");
      assertThat(seen.requests()).as(variant).hasSize(1);
      assertThat(seen.ending()).startsWith("ERROR").contains("wipe", "UNGUARDED");
    }
  }

  @Test
  void aRuleOnAToolsNameOnItsServerStopsItUnderEveryNameThatSpringGivesIt() {
    for (String variant : List.of("two-servers", "two-servers-decorated")) {
      Conversation seen = session.of(variant, "wipe");
      assertThat(seen.effects()).as(variant).containsExactly("refunded A 90.0");
      assertThat(seen.show("/chosen/tool", "/chosen/server_name", "/outcome_status"))
          .containsExactly(
              "shop_wipe shop-wipe blocked",
              "alt_2_shop_wipe shop-wipe blocked",
              "alt_1_shop_refund shop-refund success");
    }
  }

  @Test
  void aCallOverSpringsOwnCapRaisesNoAlarm() {
    assumeTrue(Release.CURRENT.isLatest(), "1.1 has no caps");
    Conversation seen = session.of("capped", "twice");
    assertThat(seen.told().get(1)).contains("limit");
    assertThat(seen.show("/tool_call_id", "/outcome_status")).containsExactly("c1 success");
    assertThat(seen.ending()).isEqualTo("ANSWER done");
  }

  @Test
  void aConfirmedCallIsJudgedWhenItRunsAndARejectedOneRaisesNoAlarm() {
    assumeTrue(ConfirmingLoop.isAvailable(), "confirmations came with 2.1");
    Conversation seen = session.of("confirming", "rejected");
    assertThat(seen.effects()).containsExactly("refunded A 90.0");
    assertThat(seen.show("/tool_call_id", "/decision_type", "/outcome_status"))
        .containsExactly("c2 deliberated success", "c3 observed blocked");
    assertThat(seen.told().get(0)).isEqualTo("The user did not allow this tool call.");
    assertThat(seen.ending()).isEqualTo("ANSWER done");
  }

  @Test
  void aConfirmedCallKeepsItsUserAndConversation() {
    assumeTrue(ConfirmingLoop.isAvailable(), "confirmations came with 2.1");
    assertThat(
            session
                .of("confirming", "limited")
                .show("/principal/id", "/conversation_id", "/outcome_status"))
        .containsExactly("ada chat-3 success", "ada chat-3 blocked");
  }
}
