package deliberate.sdks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.Cases;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import deliberate.internal.harness.Session;
import deliberate.internal.harness.Session.Conversation;
import host.sdks.SdkHost;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the contract does not ask: whose run it is, and calls that go round a layer. */
class SdkLayersTest {
  private static final List<String> BARE = List.of("runner-bare", "converse-bare");
  private static Session session;

  @BeforeAll
  static void talk(@TempDir Path folder) {
    Map<String, List<Turn>> scripts = new HashMap<>();
    BARE.forEach(
        variant -> scripts.put(variant + "/wipe", Cases.once("wipe", "{\"target\":\"all\"}")));
    scripts.put("converse-invoke/tools", List.of());
    scripts.put("converse-invoke/plain", List.of());
    scripts.put("runner-direct/wipe", List.of());
    scripts.put("runner/refund", Cases.once("refund", Cases.SMALL));
    scripts.put("runner/text", Cases.once("purge", "{\"for_good\":\"true\"}"));
    scripts.put("runner/unknown", Cases.once("teleport", "{}"));
    scripts.put("runner-thread/wipe", Cases.once("wipe", "{\"target\":\"all\"}"));
    scripts.put(
        "runner-twice/refund",
        List.of(
            Turn.of(new Call("c1", "refund", Cases.SMALL)),
            new Turn("done", List.of()),
            Turn.of(new Call("c2", "refund", Cases.SMALL))));
    String config =
        """
        coverage: require
        policy:
          rules:
            - {id: no-wipes, tool: wipe, effect: deny, reason: Nothing is wiped}
            - {id: keep, tool: purge, when: args.for_good == true, effect: deny, reason: Keep it}
        """;
    session = Session.of(Jvm.in(folder).config(config), SdkHost.class, scripts);
  }

  @Test
  void eachRunnerIsARunForTheUserInItsMetadata() {
    Conversation first = session.of("runner", "refund");
    Conversation second = session.of("runner-thread", "wipe");
    assertThat(first.show("/source", "/principal/id"))
        .containsExactly("anthropic-java user-of-runner");
    assertThat(second.show("/principal/id")).containsExactly("user-of-runner-thread");
    assertThat(first.show("/run_id")).isNotEqualTo(second.show("/run_id"));
  }

  @Test
  void invokeModelIsStoppedOnlyWhenItOffersTools() {
    assertThat(session.of("converse-invoke", "tools").ending())
        .contains("InvokeModel is not hooked");
    assertThat(session.of("converse-invoke", "plain").ending()).startsWith("ANSWER");
  }

  @Test
  void aRefusalIsAnErrorResult() {
    JsonNode request = ScriptedModel.parse(session.of("runner-thread", "wipe").requests().get(1));
    assertThat(request.findValuesAsText("is_error")).containsExactly("true");
  }

  @Test
  void theRunnersOfOneThreadAreOneConversation() {
    List<String> ids = session.of("runner-twice", "refund").show("/conversation_id");
    assertThat(ids).hasSize(2).containsOnly(ids.get(0)).allMatch(id -> id.startsWith("thread-"));
  }

  @Test
  void rulesSeeAFieldAsTheToolsClassReceivesIt() {
    Conversation seen = session.of("runner", "text");
    assertThat(seen.effects()).isEmpty();
    assertThat(seen.show("/safety/policy_violations")).containsExactly("[\"keep\"]");
  }

  @Test
  void aToolThatTheRunnerDoesNotHaveIsAFailureAndNoGap() {
    Conversation seen = session.of("runner", "unknown");
    assertThat(seen.show("/outcome_status")).containsExactly("failure");
    assertThat(seen.ending()).isEqualTo("ANSWER done");
  }

  @Test
  void theBackstopStopsAToolThatIsRunWithoutTheDispatcher() {
    Conversation seen = session.of("runner-direct", "wipe");
    assertThat(seen.effects()).isEmpty();
    assertThat(seen.ending()).contains("no-wipes");
  }

  @Test
  void aCallThatGoesRoundTheGateIsRecordedAsUnguardedAndStopsTheNextRequest() {
    for (String variant : BARE) {
      Conversation seen = session.of(variant, "wipe");
      assertThat(seen.show("/decision_type", "/outcome_summary"))
          .as(variant)
          .containsExactly("unguarded wiped all");
      assertThat(seen.requests()).hasSize(1);
      assertThat(seen.ending()).contains("CoverageException");
    }
  }
}
