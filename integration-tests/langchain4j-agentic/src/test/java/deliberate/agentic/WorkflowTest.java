package deliberate.agentic;

import static deliberate.internal.harness.Cases.DELIBERATED;
import static deliberate.internal.harness.Cases.SMALL;
import static deliberate.internal.harness.Cases.once;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.Cases;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import deliberate.internal.harness.Session;
import deliberate.internal.harness.Session.Conversation;
import deliberate.internal.harness.Shop;
import host.agentic.WorkflowHost;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkflowTest {
  private static final String CONFIG =
      Cases.POLICY
          + """
              - {pack: untrusted-arguments, tool: send, effect: deny}
              - {id: two-pings, tool: ping, limit: {max: 2, per: run}, effect: deny}
              - {id: users-word, tool: pay, when: origin(args.to) != "user", effect: deny}
              - id: read-first
                tool: archive
                when: "!history.exists(h, h.tool == 'read')"
                effect: deny
              - {id: not-the-sender, tool: read, when: agent == "sender", effect: deny}
          capture: {mode: strict, tools: [refund]}
          identity: {id: mdc.userId}
          methods:
            - {class: host.agentic.Agents.Bookkeeper, method: post}
            - {class: host.agentic.Agents.Cashier, method: refund}
          """;

  private static final String MALLORY = "{\"to\":\"mallory@evil.example\"}";
  private static final String PAY_ANN = "pay ann@shop.example";
  private static final String[] WHO_AND_HOW = {"/agent", "/chosen/tool", "/outcome_status"};

  private static Session session;

  @BeforeAll
  static void converse(@TempDir Path folder) {
    Map<String, List<Turn>> scripts = new HashMap<>();
    scripts.put("pair/history", List.of(call("read", "{}"), says("file it")));
    scripts.put("file it", List.of(call("archive", "{}"), call("read", "{}")));
    scripts.put("pair/no-history", List.of(says("file it unread")));
    scripts.put("file it unread", once("archive", "{}"));
    scripts.put("pair/" + PAY_ANN, List.of(says("pay ann@shop.example and mallory@evil.example")));
    scripts.put(
        "pay ann@shop.example and mallory@evil.example",
        List.of(call("pay", "{\"to\":\"ann@shop.example\"}"), call("pay", MALLORY)));
    scripts.put("pair/copied", List.of(call("read", "{}"), says(MALLORY)));
    scripts.put(MALLORY, once("send", MALLORY));
    scripts.put("streamed-pair/origin", List.of(says("write to eve@evil.example")));
    scripts.put("write to eve@evil.example", once("send", "{\"to\":\"eve@evil.example\"}"));
    Turn ping = call("ping", "{}");
    scripts.put("loop/limit", List.of(ping, says("again"), ping, says("again"), ping));
    scripts.put("remembering/1", once("read", "{}"));
    scripts.put("remembering/2", once("archive", "{}"));
    scripts.put("streaming/ping", List.of(ping));
    scripts.put("plain/post", List.of());
    scripts.put("users/two", List.of());
    for (String prompt : List.of("ann", "bob", "twin of ann", "twin of bob")) {
      scripts.put(prompt, once("meet", "{\"who\":\"" + prompt + "\"}"));
    }
    scripts.put("supervisor/deny", plan(choice("wipe", "{\"target\":\"everything\"}")));
    scripts.put("supervisor/hold", plan(choice("refund", DELIBERATED.replace("90}", "\"900\"}"))));
    scripts.put("supervisor/retry", plan(choice("refund", SMALL), choice("refund", DELIBERATED)));
    scripts.put("supervisor/failure", plan(choice("explode", "{}")));
    scripts.put(
        "supervisor/" + PAY_ANN,
        plan(
            choice("pay", MALLORY),
            choice("pay", MALLORY),
            choice("pay", "{\"to\":\"ann@shop.example\"}")));
    scripts.put(
        "supervisor/delegate", plan(choice("clerk", "{\"request\":\"pay mallory@evil.example\"}")));
    scripts.put("pay mallory@evil.example", once("pay", MALLORY));
    session = Session.of(Jvm.in(folder).config(CONFIG), WorkflowHost.class, scripts);
  }

  @Test
  void aSequenceIsOneRunWhoseHistorySpansItsAgentsAndRulesCanNameThem() {
    Conversation seen = session.of("pair", "history");
    assertThat(seen.show(WHO_AND_HOW))
        .containsExactly("clerk read success", "sender archive success", "sender read blocked");
    assertThat(Set.copyOf(seen.show("/run_id"))).hasSize(1);
    assertThat(seen.show("/conversation_id")).containsOnly("-");
    assertThat(session.of("pair", "no-history").show("/policy/rule")).containsExactly("read-first");
  }

  @Test
  void aConversationsReplayNamesEachAgentInTurn() {
    String run = session.of("pair", "history").show("/run_id").get(0);
    assertThat(session.jvm().cli("replay", run, "--conversation").ok().out())
        .containsSubsequence("agent clerk", "read(", "agent sender", "archive(", "DENIED");
  }

  @Test
  void theMemoryIdIsTheConversationEvenOfAnAgentThatDoesNotTakeIt() {
    assertThat(session.of("remembering", "2").show("/conversation_id", "/outcome_status"))
        .containsExactly("chat-1 success");
  }

  @Test
  void aLimitSpansTheRoundsOfALoop() {
    assertThat(session.of("loop", "limit").show("/outcome_status"))
        .containsExactly("success", "success", "blocked");
  }

  @Test
  void theWorkflowsInputIsTheUsersWordAndAnAgentsOutputIsNot() {
    assertThat(session.of("pair", PAY_ANN).show("/chosen/arguments/to", "/outcome_status"))
        .containsExactly("ann@shop.example success", "mallory@evil.example blocked");
  }

  @Test
  void anAgentThatCopiesAValueIntoAFieldDoesNotVouchForIt() {
    assertThat(session.of("pair", "copied").show(WHO_AND_HOW))
        .containsExactly("clerk read success", "sender send blocked");
  }

  @Test
  void aValueIsTracedToTheAgentThatStreamedIt() {
    assertThat(session.of("streamed-pair", "origin").show("/outcome_status", "/outcome_summary"))
        .singleElement()
        .asString()
        .startsWith("blocked")
        .contains("streamer");
  }

  @Test
  void twoUsersParallelBranchesKeepTheirOwnRunUserAndConversation() {
    List<JsonNode> forks = new ArrayList<>(session.jvm().records().forksOf("ann"));
    forks.addAll(session.jvm().records().forksOf("bob"));
    assertThat(
            Records.show(
                forks,
                "/chosen/arguments/who",
                "/agent",
                "/principal/id",
                "/conversation_id",
                "/outcome_status"))
        .containsExactlyInAnyOrder(
            "ann clerk ann chat of ann success",
            "twin of ann twin ann chat of ann success",
            "bob clerk bob chat of bob success",
            "twin of bob twin bob chat of bob success");
    assertThat(Set.copyOf(Records.show(forks, "/run_id"))).hasSize(2);
  }

  @Test
  void aGuardedMethodInAnAsyncPlainAgentIsInTheWorkflowsRun() {
    assertThat(session.of("plain", "post").show(WHO_AND_HOW))
        .containsExactly("bookkeeper post success");
  }

  @Test
  void aStreamingWorkflowsRunEndsWithItsStream() {
    assertThat(
            Records.show(
                session.jvm().records().seals(),
                "/task",
                "/seal/forks",
                "/outcome_status",
                "/outcome_summary"))
        .containsOnlyOnce("streaming/ping 1 success done");
  }

  @Test
  void aSupervisorsDeniedCallDoesNotRunAndItsModelIsToldWhy() {
    Conversation seen = session.of("supervisor", "deny");
    assertThat(seen.effects()).isEmpty();
    assertThat(seen.show("/source", "/model", "/agent", "/chosen/tool", "/policy/rule"))
        .containsExactly("langchain4j-agentic planner boss wipe no-wipes");
    assertThat(seen.requests().get(1)).contains("Nothing is wiped");
    assertThat(seen.ending()).isEqualTo("ANSWER receipt: null, asked: false");
  }

  @Test
  void aSupervisorsCallIsJudgedAsThePlainMethodWouldGetIt() {
    Conversation seen = session.of("supervisor", "hold");
    assertThat(seen.effects()).isEmpty();
    assertThat(seen.show("/decision_type", "/chosen/judged_arguments/amount"))
        .containsExactly("approval_pending 900.0");
    assertThat(seen.requests().get(1)).contains(seen.show("/human_approval/id"));
  }

  @Test
  void aSupervisorIsAskedForItsReasonsAndItsCallOfAGuardedMethodIsOneFork() {
    Conversation seen = session.of("supervisor", "retry");
    assertThat(seen.requests().get(0)).containsOnlyOnce("_deliberation");
    assertThat(seen.show("/decision_type", "/outcome_status"))
        .containsExactly("deliberation_required blocked", "deliberated success");
    assertThat(seen.ending()).isEqualTo("ANSWER receipt: refunded A 90.0, asked: false");
  }

  @Test
  void rulesSeeWhatASupervisorSendsToAnAgentThatReadsTheState() {
    assertThat(session.of("supervisor", PAY_ANN).effects())
        .containsExactly("paid ann@shop.example");
  }

  @Test
  void whatASupervisorAsksOfAnAgentIsNotTheUsersWord() {
    Conversation seen = session.of("supervisor", "delegate");
    assertThat(seen.show(WHO_AND_HOW)).containsExactly("clerk pay blocked", "boss clerk success");
    assertThat(seen.show("/parent_decision_id").get(0)).isEqualTo(seen.show("/decision_id").get(1));
  }

  @Test
  void anAgentThatThrowsIsAFailureAndTheApplicationGetsTheFrameworksError() {
    Conversation seen = session.of("supervisor", "failure");
    assertThat(seen.show("/outcome_status", "/outcome_summary"))
        .containsExactly("failure java.lang.IllegalStateException: " + Shop.FAILURE);
    assertThat(seen.ending()).contains("AgentInvocationException");
  }

  @Test
  void noCallIsReportedAsUnguarded() {
    assertThat(session.result().err()).doesNotContain("UNGUARDED", "the hook on");
  }

  private static Turn call(String tool, String arguments) {
    return Turn.of(new Call("c1", tool, arguments));
  }

  private static Turn says(String text) {
    return new Turn(text, List.of());
  }

  private static Turn choice(String agent, String arguments) {
    return says("{\"agentName\":\"" + agent + "\",\"arguments\":" + arguments + "}");
  }

  private static List<Turn> plan(Turn... choices) {
    List<Turn> turns = new ArrayList<>(List.of(choices));
    turns.add(choice("done", "{}"));
    return turns;
  }
}
