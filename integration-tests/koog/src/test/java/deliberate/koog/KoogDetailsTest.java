package deliberate.koog;

import static deliberate.internal.harness.Cases.SMALL;
import static deliberate.internal.harness.Cases.once;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import deliberate.internal.harness.Session;
import deliberate.internal.harness.Session.Conversation;
import host.koog.DetailsHost;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KoogDetailsTest {
  private static final String CONFIG =
      Cases.POLICY
          + """
              - {id: no-errand, tool: clerk, when: args.input == "forbidden errand", effect: deny}
              - id: one-refund
                tool: refund
                when: args.order == "ONCE"
                limit: {max: 1, per: conversation}
                effect: deny
              - id: ping-first
                tool: refund
                when: args.order == "LATER" && !history.exists(h, h.tool == "ping")
                effect: deny
              - id: unasked
                tool: refund
                when: args.order.startsWith("ORD-") && origin(args.order) != "user"
                effect: deny
          capture: {mode: best-effort}
          identity: {id: mdc.userId}
          approvals: {wait: 10m}
          coverage: require

          """;

  private static final String WIPE = "{\"target\":\"everything\"}";
  private static final Turn PING = Turn.of(new Call("p", "ping", "{}"));

  private static Session session;

  @BeforeAll
  static void converse(@TempDir Path folder) {
    Map<String, List<Turn>> cases = new HashMap<>();
    cases.put("session/first", List.of(PING));
    cases.put("session/second", List.of(refund("LATER")));
    cases.put("agent/alone", List.of(refund("LATER")));
    cases.put("agent/invented", once("drop_database", "{}"));
    cases.put("marked-mcp/ping", List.of(PING));
    cases.put("team/denied", List.of(clerk("forbidden errand")));
    cases.put("forbidden errand", List.of(PING));
    cases.put("team/totals", List.of(PING, refund("ONCE"), clerk("totals errand")));
    cases.put("totals errand", List.of(refund("LATER"), refund("ONCE")));
    cases.put("team/refund ORD-1111", List.of(clerk("refund ORD-2222")));
    cases.put("refund ORD-2222", List.of(refund("ORD-1111"), refund("ORD-2222")));
    cases.put("graph/refund ORD-3333", List.of());
    cases.put("left task", List.of(refund("ONCE"), finish("refund ORD-4444")));
    cases.put("right task", List.of(refund("ONCE"), finish("nothing")));
    cases.put(
        "refund ORD-4444", List.of(refund("ORD-3333"), refund("ORD-4444"), finish("all done")));
    for (String variant : List.of("own-dispatch", "loop")) {
      cases.put(variant + "/allow", once("refund", Cases.DELIBERATED));
      cases.put(variant + "/deny", once("wipe", WIPE));
    }
    cases.put("chain/refund ORD-5555", List.of(PING));
    cases.put("refund ORD-6666", List.of(refund("LATER"), refund("ORD-5555"), refund("ORD-6666")));
    for (String held : List.of("approved/held", "cancelled/held", "blocking/held")) {
      cases.put(held, once("refund", "{\"order\":\"" + held + "\",\"amount\":900}"));
    }
    for (String order : List.of("A", "shop/A", "shop/LATER")) {
      cases.put("subclass/" + order, List.of(refund(order)));
    }
    cases.put("own-code/refund", once("refund", SMALL));
    cases.put("own-loop/refund", once("refund", SMALL));
    session = Session.of(Jvm.in(folder).config(CONFIG), DetailsHost.class, cases);
  }

  @Test
  void aSessionIsAConversationOfTheUserWhoseThreadAsked() {
    assertThat(
            session
                .of("session", "second")
                .show("/conversation_id", "/principal/id", "/agent", "/outcome_status"))
        .containsExactly("ticket-7 ann desk success");
  }

  @Test
  void aToolMarkedAsAnMcpServersIsSaidNotToBePinned() {
    assertThat(session.result().err()).containsOnlyOnce("Koog's MCP client are not pinned");
  }

  @Test
  void argumentsThatASubclassChangesAreJudgedAgain() {
    Conversation denied = session.of("subclass", "shop/LATER");
    assertThat(denied.effects()).isEmpty();
    assertThat(denied.show("/chosen/arguments/order", "/outcome_status"))
        .containsExactly("LATER blocked", "shop/LATER failure");
    assertThat(denied.told()).singleElement().asString().contains("ping-first");
    for (String order : List.of("A", "shop/A")) {
      Conversation allowed = session.of("subclass", order);
      assertThat(allowed.effects()).containsExactly("refunded A 90.0");
      assertThat(allowed.show("/outcome_status")).containsExactly("success");
    }
  }

  @Test
  void theIdThatKoogMakesUpIsNoConversation() {
    assertThat(session.of("agent", "alone").show("/conversation_id", "/safety/policy_violations"))
        .containsExactly("- [\"ping-first\"]");
  }

  @Test
  void aToolThatDoesNotExistIsAFailureAndNoGapInCoverage() {
    Conversation seen = session.of("agent", "invented");
    assertThat(seen.show("/chosen/tool", "/outcome_status"))
        .containsExactly("drop_database failure");
    assertThat(seen.ending()).isEqualTo("ANSWER done");
  }

  @Test
  void aModelsCallOfASubAgentPassesTheGate() {
    Conversation seen = session.of("team", "denied");
    assertThat(seen.effects()).isEmpty();
    assertThat(seen.show("/chosen/tool", "/outcome_status")).containsExactly("clerk blocked");
  }

  @Test
  void historyAndLimitsSpanAnAgentAndTheAgentThatIsItsTool() {
    Conversation seen = session.of("team", "totals");
    assertThat(seen.show("/agent", "/chosen/tool", "/chosen/arguments/order", "/outcome_status"))
        .containsExactlyInAnyOrder(
            "desk ping - success",
            "desk refund ONCE success",
            "clerk refund LATER success",
            "clerk refund ONCE blocked",
            "desk clerk - success");
    assertOnePieceOfWork(seen, "team/totals");
  }

  @Test
  void whatAModelTellsASubAgentIsNotTheUsersWords() {
    assertThat(session.of("team", "refund ORD-1111").effects())
        .containsExactly("refunded ORD-1111 90.0");
  }

  @Test
  void parallelSubgraphsShareOneRunAndOneLimit() {
    Conversation seen = session.of("graph", "refund ORD-3333");
    assertThat(seen.ending()).isEqualTo("ANSWER all done");
    assertThat(seen.effects()).containsOnlyOnce("refunded ONCE 90.0");
    assertThat(seen.show("/agent")).containsExactlyInAnyOrder("left", "right", "last", "last");
    assertOnePieceOfWork(seen, "graph/refund ORD-3333");
  }

  @Test
  void oneSubgraphsOutputIsNotTheUsersWordsInTheNext() {
    assertThat(
            session
                .of("graph", "refund ORD-3333")
                .show("/chosen/arguments/order", "/outcome_status"))
        .endsWith("ORD-3333 success", "ORD-4444 blocked");
  }

  @Test
  void agentsInTheApplicationsRunAreOnePieceOfWorkAndOnlyTheFirstHearsTheUser() {
    Conversation seen = session.of("chain", "refund ORD-5555");
    assertThat(seen.show("/agent", "/chosen/arguments/order", "/outcome_status"))
        .containsExactly(
            "desk - success",
            "second LATER success",
            "second ORD-5555 success",
            "second ORD-6666 blocked");
    assertOnePieceOfWork(seen, "chain/refund ORD-5555");
  }

  @Test
  void aHeldCallWaitsAndRunsOnceApproved() {
    assertThat(session.of("approved", "held").told())
        .singleElement()
        .asString()
        .contains("refunded approved/held 900.0");
  }

  @Test
  void aHeldCallWhoseCoroutineIsCancelledDoesNotRunOnceApproved() {
    assertThat(session.of("cancelled", "held").ending()).startsWith("ANSWER apr_");
    assertThat(session.result().out()).doesNotContain("refunded cancelled/held");
  }

  @Test
  void aHeldCallDoesNotWaitOnAThreadThatAllCoroutinesShare() {
    assertThat(session.of("blocking", "held").told())
        .singleElement()
        .asString()
        .contains("pending");
    assertThat(session.result().err()).contains("strategyExecutor");
  }

  @Test
  void theBackstopGuardsAToolThatTheApplicationCallsItself() {
    for (String variant : List.of("own-dispatch", "loop")) {
      Conversation denied = session.of(variant, "deny");
      assertThat(denied.effects()).as(variant).isEmpty();
      assertThat(denied.told())
          .singleElement()
          .asString()
          .contains("ValidationFailure", "no-wipes");
      Conversation allowed = session.of(variant, "allow");
      assertThat(allowed.effects()).as(variant).containsExactly("refunded A 90.0");
      assertThat(allowed.show("/decision_type", "/outcome_status", "/safety/scope_check"))
          .as(variant)
          .containsExactly("deliberated success pass");
      assertThat(allowed.ending()).isEqualTo("ANSWER done");
    }
  }

  @Test
  void aCallThatGoesRoundBothIsRecordedAsUnguardedAndStopsTheWork() {
    for (String variant : List.of("own-code", "own-loop")) {
      Conversation seen = session.of(variant, "refund");
      assertThat(seen.show("/chosen/tool", "/decision_type"))
          .as(variant)
          .containsExactly("refund unguarded");
      assertThat(seen.ending()).startsWith("ERROR").contains("UNGUARDED");
      assertThat(seen.requests()).hasSize(1);
    }
  }

  private static void assertOnePieceOfWork(Conversation seen, String conversation) {
    assertThat(seen.show("/run_id")).containsOnly(seen.show("/run_id").get(0)).doesNotContain("-");
    assertThat(seen.show("/conversation_id", "/principal/id")).containsOnly(conversation + " ann");
  }

  private static Turn refund(String order) {
    return Turn.of(new Call("c1", "refund", "{\"order\":\"" + order + "\",\"amount\":90}"));
  }

  private static Turn clerk(String errand) {
    return Turn.of(new Call("e", "clerk", "{\"input\":\"" + errand + "\"}"));
  }

  private static Turn finish(String result) {
    return Turn.of(new Call("f", "finalize_task_result", "{\"result\":\"" + result + "\"}"));
  }
}
