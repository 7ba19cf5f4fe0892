package deliberate.langchain4j;

import static deliberate.internal.harness.Cases.DELIBERATED;
import static deliberate.internal.harness.Cases.SMALL;
import static deliberate.internal.harness.Cases.once;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import deliberate.internal.harness.Session;
import deliberate.internal.harness.Session.Conversation;
import deliberate.internal.harness.Shop;
import host.langchain4j.DetailsHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LangChain4jDetailsTest {
  private static final String CONFIG =
      Cases.POLICY
          + """
              - {id: no-prod, tool: deploy, when: args.target == "PRODUCTION", effect: deny}
              - {id: big-post, tool: post, when: args.amount > 100, effect: deny}
          capture: {mode: best-effort}
          identity: {id: mdc.userId}
          methods:
            - annotation: dev.langchain4j.agent.tool.Tool
            - {class: host.langchain4j.DetailsHost.Ledger, method: post}
          """;

  private static Session session;

  @BeforeAll
  static void converse(@TempDir Path folder) {
    Map<String, List<Turn>> cases = new HashMap<>();
    cases.put("details/quoted", once("refund", "{\"order\":\"A\",\"amount\":\"90\"}"));
    cases.put("details/lower-case", once("deploy", "{\"target\":\"production\"}"));
    cases.put("details/repaired", once("refund", DELIBERATED.replace("90}", "90,}")));
    cases.put(
        "details/no-arguments",
        List.of(Turn.of(new Call("c1", "ping", null), new Call("c2", "ping", "null"))));
    cases.put(
        "details/ids",
        List.of(
            Turn.of(new Call(null, "refund", SMALL), new Call(null, "refund", SMALL)),
            Turn.of(new Call("same", "refund", SMALL)),
            Turn.of(new Call("same", "refund", SMALL))));
    cases.put("details/inner", once("settle", "{\"amount\":50}"));
    cases.put("details/inner-denied", once("settle", "{\"amount\":500}"));
    cases.put(
        "details/sub-agent",
        List.of(Turn.of(new Call("c1", "delegate", "{\"message\":\"sub-task\"}"))));
    cases.put("sub-task", once("ping", "{}"));
    cases.put("rethrow/failure", once("explode", "{}"));
    cases.put("threads/hop", once("refund", SMALL));
    cases.put("own-dispatch/deliberated", once("refund", DELIBERATED));
    cases.put("annotated/invented", once("drop_database", "{\"name\":\"shop\"}"));
    cases.put("streaming/invented", once("drop_database", "{\"name\":\"shop\"}"));
    cases.put("annotated/no-amount", once("refund", "[]"));
    session = Session.of(Jvm.in(folder).config(CONFIG), DetailsHost.class, cases);
  }

  @Test
  void aNumberThatTheFrameworkAcceptsAsTextRuns() {
    Conversation seen = session.of("details", "quoted");
    assertThat(seen.effects()).containsExactly("refunded A 90.0");
    assertThat(seen.show("/chosen/arguments", "/chosen/judged_arguments/amount"))
        .containsExactly("{\"order\":\"A\",\"amount\":\"90\"} 90.0");
  }

  @Test
  void aCallOfAToolThatDoesNotExistIsAFailedForkThatNeverMetTheGate() {
    for (String variant : List.of("annotated", "streaming")) {
      assertThat(
              session
                  .of(variant, "invented")
                  .show(
                      "/chosen/tool",
                      "/chosen/arguments/name",
                      "/outcome_status",
                      "/safety/scope_check"))
          .containsExactly("drop_database shop failure -");
    }
  }

  @Test
  void aRulesErrorNamesTheRuleOnce() {
    assertThat(session.of("annotated", "no-amount").told().get(0))
        .contains("Denied, since rule big-refund cannot be evaluated")
        .containsOnlyOnce("big-refund");
  }

  @Test
  void rulesSeeTheEnumConstantThatTheToolWouldGet() {
    Conversation seen = session.of("details", "lower-case");
    assertThat(seen.effects()).isEmpty();
    assertThat(seen.show("/policy/rule", "/chosen/judged_arguments/target"))
        .containsExactly("no-prod PRODUCTION");
  }

  @Test
  void aDeliberationIsFoundInJsonThatTheFrameworkRepairs() {
    assertThat(
            session
                .of("details", "repaired")
                .show("/decision_type", "/outcome_status", "/reasoning"))
        .containsExactly("deliberated success It arrived broken");
  }

  @Test
  void nullArgumentsAreFineForAToolWithNoParameters() {
    assertThat(session.of("details", "no-arguments").effects()).containsExactly("pong", "pong");
  }

  @Test
  void callIdsMayBeNullOrRepeatAndBestEffortMarksWhatWasNotExplained() {
    assertThat(
            session.of("details", "ids").show("/tool_call_id", "/decision_type", "/outcome_status"))
        .containsExactly(
            "- untracked_execution success",
            "- untracked_execution success",
            "same untracked_execution success",
            "same untracked_execution success");
  }

  @Test
  void aGuardedMethodInsideAToolIsItsChildAndTheToolItselfIsOneFork() {
    Conversation seen = session.of("details", "inner");
    assertThat(seen.show("/chosen/tool", "/source", "/chosen/arguments"))
        .containsExactly(
            "post method {\"account\":\"cash\",\"amount\":50.0}",
            "settle langchain4j {\"amount\":50}");
    assertThat(seen.show("/parent_decision_id"))
        .containsExactly(seen.show("/decision_id").get(1), "-");
  }

  @Test
  void aGuardedMethodInsideAnAllowedToolCanBeDenied() {
    Conversation seen = session.of("details", "inner-denied");
    assertThat(seen.effects()).isEmpty();
    assertThat(seen.show("/chosen/tool", "/outcome_status"))
        .containsExactly("post blocked", "settle failure");
    assertThat(seen.told()).singleElement().asString().contains("big-post");
  }

  @Test
  void aSubAgentsCallsAreInTheOutermostRun() {
    Conversation outer = session.of("details", "sub-agent");
    assertThat(
            Records.show(
                session.jvm().records().forksOf("sub-task"), "/run_id", "/parent_decision_id"))
        .isEqualTo(outer.show("/run_id", "/decision_id"));
  }

  @Test
  void theApplicationSeesTheExceptionThatItsToolThrew() {
    Conversation seen = session.of("rethrow", "failure");
    assertThat(seen.ending()).isEqualTo("ERROR java.lang.IllegalStateException: " + Shop.FAILURE);
    assertThat(Records.show(session.jvm().records().seals(), "/task", "/outcome_status"))
        .contains("rethrow/failure failure", "details/quoted success");
  }

  @Test
  void principalAndConversationFollowACallAndAPooledThreadInheritsNothing() {
    Conversation seen = session.of("threads", "hop");
    assertThat(seen.show("/principal/id", "/conversation_id")).containsExactly("user-7 chat-1");
    assertThat(seen.show("/model").get(0)).isIn("asked-for", ScriptedModel.NAME);
    assertThat(
            Records.show(
                session.jvm().records().forks(),
                "/chosen/arguments/account",
                "/principal",
                "/conversation_id",
                "/task"))
        .contains("afterwards - - " + DetailsHost.class.getName());
  }

  @Test
  void theSharedDefaultMemoryIdIsNoConversation() {
    assertThat(session.of("details", "quoted").show("/conversation_id")).containsExactly("-");
  }

  @Test
  void aLoopThatRunsToolsByItselfIsRecordedAndToldThatItIsNotGuarded() {
    Conversation seen = session.of("own-dispatch", "deliberated");
    assertThat(seen.effects()).containsExactly("refunded A 90.0");
    assertThat(seen.show("/decision_type", "/outcome_status", "/safety/scope_check", "/reasoning"))
        .containsExactly("unguarded success - It arrived broken");
    assertThat(session.result().err()).contains("refund was recorded but not guarded");
  }

  @Test
  void observeModeRecordsEachVerdictAndRefusesNothing(@TempDir Path folder) {
    Jvm jvm = Jvm.in(folder).config(Cases.POLICY + "mode: observe\ncapture: {mode: strict}");
    Conversation seen =
        Session.of(
                jvm,
                DetailsHost.class,
                Map.of("annotated/wipe", once("wipe", "{\"target\":\"x\"}")))
            .of("annotated", "wipe");
    assertThat(seen.effects()).containsExactly("wiped x");
    assertThat(seen.show("/policy/rule", "/policy/effect", "/policy/enforced", "/decision_type"))
        .containsExactly("no-wipes deny false untracked_execution");
  }

  @Test
  void aJournalThatCannotBeWrittenStopsTheToolAndTheModelIsToldWhy(@TempDir Path folder)
      throws IOException {
    Files.writeString(folder.resolve(".deliberate"), "a file where the folder should be");
    Jvm jvm = Jvm.in(folder).config(Cases.POLICY);
    Conversation seen =
        Session.of(jvm, DetailsHost.class, Map.of("annotated/allow", once("refund", SMALL)))
            .of("annotated", "allow");
    assertThat(seen.effects()).isEmpty();
    assertThat(seen.told()).singleElement().asString().contains(".deliberate");
    assertThat(seen.ending()).isEqualTo("ANSWER done");
  }
}
