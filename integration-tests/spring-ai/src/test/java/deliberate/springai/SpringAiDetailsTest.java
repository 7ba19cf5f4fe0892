package deliberate.springai;

import static deliberate.internal.harness.Cases.DECISION;
import static deliberate.internal.harness.Cases.DELIBERATED;
import static deliberate.internal.harness.Cases.SMALL;
import static deliberate.internal.harness.Cases.once;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.ChangedClass;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.PinnedTools;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import deliberate.internal.harness.Session;
import deliberate.internal.harness.Session.Conversation;
import host.springai.DetailsHost;
import host.springai.McpServers;
import host.springai.PinnedToolsHost;
import host.springai.Release;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpringAiDetailsTest {
  private static final String CONFIG =
      Cases.POLICY
          + """
              - {id: big-credit, tool: credit, when: args.amount_cents > 100, effect: deny}
              - {id: old-ticket, tool: close, when: args.ticket < 10, effect: deny}
              - {pack: untrusted-arguments, tool: pay}
              - {id: cap, tool: refund, when: args.order == "capped", limit: {max: 1, per: run}, effect: deny}
          capture: {mode: best-effort, style: tool}
          identity: {id: mdc.userId, tenant: mdc.tenant}
          methods:
            - annotation: org.springframework.ai.tool.annotation.Tool
          """;
  private static final String QUOTED = "{\"order\":\"A\",\"amount\":\"90\"}";

  private static Session session;

  @BeforeAll
  static void converse(@TempDir Path folder) {
    Map<String, List<Turn>> cases = new HashMap<>();
    cases.put("annotated/quoted", once("refund", QUOTED));
    cases.put("function/quoted", once("refund", QUOTED));
    cases.put("callback/quoted", once("refund", QUOTED));
    cases.put(
        "details/renamed",
        List.of(
            Turn.of(
                new Call("c1", "credit", "{\"amount_cents\":\"50\"}"),
                new Call("c2", "credit", "{\"amount_cents\":\"500\"}"))));
    cases.put(
        "details/direct",
        List.of(
            Turn.of(
                new Call("d1", "record_decision", DECISION.replace("\"refund\"", "\"close\"")),
                new Call("c1", "close", "{\"ticket\":12}"))));
    cases.put("details/direct-denied", once("close", "{\"ticket\":1}"));
    cases.put("details/sub-agent", once("delegate", "{\"message\":\"sub-task\"}"));
    cases.put("sub-task", once("ping", "{}"));
    cases.put("details/many", decisionsAndCalls());
    cases.put("signed-in/hop", once("refund", SMALL));
    cases.put("reactive/hop", once("refund", SMALL));
    cases.put("anonymous/hop", once("refund", SMALL));
    cases.put("streaming/afterwards", once("refund", SMALL));
    cases.put("remembering/1-read", once("inbox", "{}"));
    cases.put("remembering/2-pay", once("pay", "{\"account\":\"" + DetailsHost.ACCOUNT + "\"}"));
    cases.put("context/keys", once("context", "{}"));
    cases.put("mcp-context/meta", once("ping", "{}"));
    cases.put(
        "own-dispatch/both",
        List.of(
            Turn.of(
                new Call("c1", "refund", DELIBERATED),
                new Call("c2", "wipe", "{\"target\":\"by hand\"}"))));
    cases.put(
        "late/wipe",
        List.of(
            Turn.of(new Call("c1", "load", "{}"), new Call("c2", "wipe", "{\"target\":\"x\"}"))));
    for (String variant : List.of("annotated", "user-controlled")) {
      cases.put(variant + "/invented", once("drop_database", "{\"name\":\"" + variant + "\"}"));
    }
    cases.put(
        "augmented/capped",
        once("refund", "{\"thought\":\"Fair\",\"order\":\"capped\",\"amount\":9}"));
    McpServers.KINDS.forEach(kind -> cases.put("served/" + kind, List.of()));
    session = Session.of(Jvm.in(folder).config(CONFIG), DetailsHost.class, cases);
  }

  /** 160 calls, half of them decisions; no tool of the application's is called over 40 times. */
  private static List<Turn> decisionsAndCalls() {
    List<Turn> turns = new ArrayList<>();
    for (int turn = 0; turn < 4; turn++) {
      List<Call> calls = new ArrayList<>();
      for (int i = turn * 20; i < turn * 20 + 20; i++) {
        String tool = i % 2 == 0 ? "refund" : "ping";
        calls.add(
            new Call("d" + i, "record_decision", DECISION.replace("\"refund\"", '"' + tool + '"')));
        calls.add(new Call("c" + i, tool, i % 2 == 0 ? SMALL : "{}"));
      }
      turns.add(new Turn(null, calls));
    }
    return turns;
  }

  @Test
  void aNumberThatSpringAcceptsAsTextRunsAndIsOneFork() {
    for (String variant : List.of("annotated", "function")) {
      Conversation seen = session.of(variant, "quoted");
      assertThat(seen.effects()).containsExactly("refunded A 90.0");
      assertThat(seen.show("/chosen/arguments", "/chosen/judged_arguments/amount"))
          .containsExactly(QUOTED + " 90.0");
    }
  }

  @Test
  void nothingIsCoercedForACallbackWithNoDeclaredTypes() {
    Conversation seen = session.of("callback", "quoted");
    assertThat(seen.effects()).isEmpty();
    assertThat(seen.show("/outcome_status", "/policy/rule")).containsExactly("blocked big-refund");
  }

  @Test
  void rulesUseTheNamesThatTheModelWasShown() {
    Conversation seen = session.of("details", "renamed");
    assertThat(seen.effects()).containsExactly("credited 50");
    assertThat(seen.show("/tool_call_id", "/outcome_status"))
        .containsExactly("c1 success", "c2 blocked");
  }

  @Test
  void aDirectResultGoesToTheApplicationAndARefusalToTheModel() {
    assertThat(session.of("details", "direct").requests()).hasSize(1);
    assertThat(session.of("details", "direct").ending()).isEqualTo("ANSWER \"closed 12\"");
    Conversation denied = session.of("details", "direct-denied");
    assertThat(denied.told()).singleElement().asString().contains("old-ticket");
    assertThat(denied.ending()).isEqualTo("ANSWER done");
  }

  @Test
  void aSubAgentsCallsAreInTheOutermostRun() {
    assertThat(
            Records.show(
                session.jvm().records().forksOf("sub-task"), "/run_id", "/parent_decision_id"))
        .hasSize(1)
        .isEqualTo(session.of("details", "sub-agent").show("/run_id", "/decision_id"));
  }

  @Test
  void decisionsUseUpNoneOfTheCapsOnToolCalls() {
    Conversation seen = session.of("details", "many");
    assertThat(seen.show("/decision_type", "/outcome_status"))
        .hasSize(80)
        .containsOnly("deliberated success");
    assertThat(seen.ending()).isEqualTo("ANSWER done");
  }

  @Test
  void theSignedInUserComesBeforeTheLogsAndFollowsAStream() {
    assertThat(
            session
                .of("signed-in", "hop")
                .show(
                    "/principal/id",
                    "/principal/roles",
                    "/principal/tenant",
                    "/conversation_id",
                    "/model"))
        .containsExactly("ada [\"AGENT\",\"SCOPE_refunds\"] acme chat-1 " + ScriptedModel.NAME);
    assertThat(session.of("streaming", "afterwards").show("/principal", "/conversation_id"))
        .containsExactly("- -");
  }

  @Test
  void aReactiveUserIsFoundInTheSubscribersContext() {
    assertThat(session.of("reactive", "hop").show("/principal/id")).containsExactly("ada");
  }

  @Test
  void theAnonymousUserIsNobodyAndTheSharedMemoryIdIsNoConversation() {
    assertThat(session.of("anonymous", "hop").show("/principal", "/conversation_id"))
        .containsExactly("- -");
  }

  @Test
  void eachRequestIsARunThatEndsWithItsAnswer() {
    assertThat(
            Records.show(
                session.jvm().records().seals(), "/task", "/outcome_status", "/outcome_summary"))
        .contains("annotated/quoted success done", "signed-in/hop success done");
  }

  @Test
  void aToolsResultIsRememberedInLaterTurnsThoughChatMemoryDropsIt() {
    Conversation seen = session.of("remembering", "2-pay");
    assertThat(seen.effects()).isEmpty();
    assertThat(seen.show("/policy/rule", "/human_approval/state"))
        .containsExactly("untrusted-arguments pending");
  }

  @Test
  void theToolContextHoldsNothingOfOurs() {
    assertThat(session.of("context", "keys").effects())
        .containsExactly(
            Release.CURRENT.isLatest() ? "context [till]" : "context [TOOL_CALL_HISTORY, till]");
    List<String> effects = session.of("mcp-context", "meta").effects();
    assertThat(effects).hasSize(2).last().isEqualTo("pong");
    assertThat(ScriptedModel.parse(effects.get(0).substring("meta ".length())).fieldNames())
        .toIterable()
        .isSubsetOf("till", "TOOL_CALL_HISTORY");
  }

  @Test
  void aLoopThatCallsSpringsCallbacksByItselfIsGuarded() {
    Conversation seen = session.of("own-dispatch", "both");
    assertThat(seen.effects()).containsExactly("refunded A 90.0");
    assertThat(seen.ending()).startsWith("ANSWER").contains("no-wipes");
    assertThat(
            Records.show(
                session.jvm().records().forksOf(DetailsHost.class.getName()),
                "/chosen/tool",
                "/decision_type",
                "/outcome_status"))
        .hasSize(2)
        .startsWith("refund deliberated success");
  }

  @Test
  void aToolThatAnEarlierCallOfTheSameAnswerRegisteredIsJudged() {
    Conversation seen = session.of("late", "wipe");
    assertThat(seen.effects()).isEmpty();
    assertThat(seen.show("/chosen/tool", "/outcome_status"))
        .containsExactly("load success", "wipe blocked");
  }

  @Test
  void aCallOfAToolThatDoesNotExistIsAFailedForkAndSpringsOwnError() {
    for (String variant : List.of("annotated", "user-controlled")) {
      Conversation seen = session.of(variant, "invented");
      assertThat(
              seen.show(
                  "/chosen/tool",
                  "/chosen/arguments/name",
                  "/tool_call_id",
                  "/outcome_status",
                  "/safety/scope_check"))
          .containsExactly("drop_database " + variant + " c1 failure -");
      assertThat(seen.ending())
          .isEqualTo(
              "ERROR java.lang.IllegalStateException: No ToolCallback found for tool name: drop_database");
    }
  }

  @Test
  void aCallWithAugmentedArgumentsIsJudgedWithoutThemAndCountedOnce() {
    Conversation seen = session.of("augmented", "capped");
    assertThat(seen.effects()).containsExactly("refunded capped 9.0");
    assertThat(seen.show("/chosen/arguments/thought", "/chosen/judged_arguments"))
        .containsExactly("Fair {\"order\":\"capped\",\"amount\":9.0}");
  }

  @Test
  void aChangedMcpToolIsNeitherShownNorRunAndRulesReadWhatItsServerSays(@TempDir Path own) {
    PinnedTools.check(own, PinnedToolsHost.class);
  }

  @Test
  void aToolThatIsServedOverMcpPassesTheGateOnce() {
    List<String> forks =
        Records.show(session.jvm().records().forks(), "/chosen/arguments/order", "/source");
    for (String kind : McpServers.KINDS) {
      assertThat(session.of("served", kind).effects()).containsExactly("refunded " + kind + " 9.0");
      assertThat(forks)
          .filteredOn(fork -> fork.startsWith(kind + " "))
          .containsExactly(kind + " mcp-sdk");
    }
  }

  @Test
  void aManagerWithoutItsHookPointRunsNoTool(@TempDir Path folder) throws IOException {
    String changed =
        ChangedClass.classPath(
            folder.resolve("changed"),
            "org.springframework.ai.model.tool.DefaultToolCallingManager",
            "executeToolCalls");
    Jvm jvm = Jvm.in(folder).config(Cases.POLICY).classPath(changed);

    try (ScriptedModel model = new ScriptedModel()) {
      model.script("callback/allow", once("refund", SMALL));
      Jvm.Result result = jvm.run(DetailsHost.class, model.url(), "callback/allow");
      assertThat(result.out()).doesNotContain("RAN ");
      assertThat(result.err()).contains("spring-ai", "#executeToolCalls", "its tools will not run");
    }
  }
}
