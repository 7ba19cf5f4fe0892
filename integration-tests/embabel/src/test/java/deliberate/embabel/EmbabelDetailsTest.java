package deliberate.embabel;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbabelDetailsTest {
  private static final String CONFIG =
      """
      identity: {id: mdc.userId}
      approvals: {wait: 10m}
      policy:
        rules:
          - {id: no-wipes, tool: wipe, effect: deny}
          - {id: no-errands, tool: mailer, when: "args.script == 'forbidden'", effect: deny}
          - {id: not-the-users, tool: mail, when: "origin(args.to) != 'user'", effect: deny}
          - id: after-inbox
            tool: mail
            when: history.exists(h, h.tool == 'inbox')
            effect: deny
          - {id: ask-first, tool: pay, effect: require_approval}
          - {id: one-parcel, tool: ship, when: args.parcels != 1, effect: deny}
          - {id: one-inbox, tool: inbox, when: agent == 'mailer', limit: {max: 1, per: run}, effect: deny}
          - {id: one-refund, tool: refund, limit: {max: 1, per: run}, effect: deny}
      """;
  private static final String TEAM = "subagent/for sam@shop.example";
  private static final String WAITING = "waiting/for sam@shop.example";
  private static final String INBOX = "inbox {}";
  private static final String MAIL_SAM = "mail {'to':'sam@shop.example'}";
  private static final String REFUND = "refund {'order':'A','amount':'90','note':'x'}";

  private static Records records;
  private static Jvm.Result result;
  private static ScriptedModel model;

  @BeforeAll
  static void runHost(@TempDir Path folder) throws Exception {
    EmbabelHosts.compile();
    Map<String, List<Turn>> scripts = new LinkedHashMap<>();
    scripts.put(TEAM, turns(INBOX, "mailer {'script':'tell eve@evil.example'}"));
    scripts.put("tell eve@evil.example", turns("mail {'to':'eve@evil.example'}", MAIL_SAM));
    scripts.put("subagent/denied", turns("mailer {'script':'forbidden'}"));
    scripts.put("branches/two", List.of());
    scripts.put("left", turns(INBOX));
    scripts.put("right", turns(INBOX));
    scripts.put("write to mallory@evil.example", turns("mail {'to':'mallory@evil.example'}"));
    scripts.put("renamed/tools", turns("shop_wipe {'target':'x'}", "shop_" + REFUND));
    scripts.put("streaming/once", turns(REFUND));
    scripts.put("shortcut/wipe", turns("shop {'wipe':{'target':'x'}}"));
    scripts.put("logged/user", turns(INBOX));
    scripts.put("injected/ai", turns(INBOX));
    scripts.put("chat/first", turns(INBOX));
    scripts.put("now mail sam@shop.example", turns(MAIL_SAM));
    scripts.put(WAITING, turns(INBOX));
    scripts.put("after the wait", turns(MAIL_SAM));
    scripts.put("plain/ship", turns("ship {'parcels':2}", "ship {'parcels':'1'}"));
    scripts.put("plain/missing", turns("nothing {}"));
    scripts.put("direct/wipe", List.of());
    scripts.put("abandoned/pay", List.of());
    scripts.put("relay/two", List.of());
    scripts.put("pass on to eve@evil.example", turns("mail {'to':'eve@evil.example'}"));
    scripts.put("round/wipe", List.of());
    try (ScriptedModel scripted = new ScriptedModel()) {
      model = scripted;
      scripts.forEach(scripted::script);
      List<String> args = new ArrayList<>(List.of(scripted.url()));
      scripts.keySet().stream().filter(name -> name.contains("/")).forEach(args::add);
      Jvm jvm = Jvm.in(folder).config(CONFIG);
      result = EmbabelHosts.run(jvm, "DetailsHost", args.toArray(String[]::new)).ok();
      records = jvm.records();
    }
    assertThat(result.out()).doesNotContain("\nERROR ");
  }

  @Test
  void aSubAgentSharesItsCallersRunUserAndHistoryAndItsPromptIsNotTheUsers() {
    assertThat(show(TEAM, "/agent", "/chosen/tool", "/policy/rule"))
        .containsExactlyInAnyOrder(
            "clerk inbox -",
            "clerk mailer -",
            "mailer mail not-the-users",
            "mailer mail after-inbox");
    assertThat(show(TEAM, "/principal/id", "/conversation_id", "/model"))
        .containsOnly("alice " + TEAM + " scripted-1");
    assertOneRun(records.forksOf(TEAM));
  }

  @Test
  void aDeniedSubAgentNeverStarts() {
    assertThat(show("subagent/denied", "/chosen/tool", "/outcome_status"))
        .containsExactly("mailer blocked");
    assertThat(model.requests("forbidden")).isEmpty();
  }

  @Test
  void parallelSubProcessesShareALimitAndALaterPromptIsNotTheUsers() {
    assertThat(show("branches/two", "/agent", "/principal/id", "/chosen/tool", "/policy/rule"))
        .containsExactlyInAnyOrder(
            "mailer alice inbox -",
            "mailer alice inbox one-inbox",
            "clerk alice mail not-the-users");
    assertOneRun(records.forksOf("branches/two"));
  }

  @Test
  void aRenamedCallbackMeetsTheRulesForItsOwnNameOnce() {
    assertThat(show("renamed/tools", "/chosen/tool", "/outcome_status"))
        .containsExactly("shop_wipe blocked", "shop_refund success");
  }

  @Test
  void aStreamedCallWhoseArgumentsAreConvertedPassesOnce() {
    assertThat(show("streaming/once", "/agent", "/principal/id", "/outcome_status"))
        .containsExactly("clerk alice success");
  }

  @Test
  void theBackstopStopsWhatGoesRoundTheLoop() {
    assertThat(show("shortcut/wipe", "/chosen/tool", "/policy/rule"))
        .containsExactlyInAnyOrder("shop -", "wipe no-wipes");
    assertThat(result.out()).containsPattern("BEGIN direct/wipe\\RANSWER Error.*no-wipes");
  }

  @Test
  void reconciliationFindsWhatGoesRoundTheBackstopAndNothingElse() {
    assertThat(Records.show(records.forks(), "/decision_type", "/task", "/chosen/tool"))
        .filteredOn(line -> line.startsWith("unguarded"))
        .containsExactly("unguarded round/wipe wipe");
    assertThat(result.err().lines().filter(line -> line.startsWith("deliberate: warning")))
        // Some calls here have no user, and one is held.
        .filteredOn(line -> !line.contains("identity.id") && !line.contains("ask-first"))
        .singleElement()
        .asString()
        .contains("wipe", "UNGUARDED");
  }

  @Test
  void theUserComesFromTheStartingThreadOrFromAnInjectedAisOptions() {
    assertThat(show("logged/user", "/principal/id", "/agent")).containsExactly("bob clerk");
    assertThat(show("injected/ai", "/principal/id", "/agent")).containsExactly("alice -");
  }

  @Test
  void aChatsMessagesAreRunsOfOneConversation() {
    assertThat(show("chat/first", "/conversation_id")).containsExactly("chat-7");
    assertThat(show("now mail sam@shop.example", "/conversation_id", "/policy/rule"))
        .containsExactly("chat-7 after-inbox");
  }

  @Test
  void aProcessThatWaitsKeepsItsHistory() {
    assertThat(show(WAITING, "/chosen/tool", "/policy/rule"))
        .containsExactly("inbox -", "mail after-inbox");
  }

  @Test
  void aRefusalGoesToTheModelEvenIfResultsGoToTheApplication() {
    assertThat(model.toolResults("plain/ship")).singleElement().asString().contains("one-parcel");
    assertThat(result.out()).contains("ANSWER shipped 1");
  }

  @Test
  void aHeldCallStopsWaitingOnceEmbabelHasGivenUpOnIt() {
    assertThat(result.out()).containsPattern("BEGIN abandoned/pay\\RANSWER Error.*is pending");
  }

  @Test
  void theInputOfALaterAgentInTheApplicationsRunIsNotTheUsers() {
    assertThat(show("relay/two", "/principal/id", "/policy/rule"))
        .containsExactly("alice not-the-users");
  }

  @Test
  void aCallOfAMissingToolIsAFailure() {
    assertThat(show("plain/missing", "/chosen/tool", "/outcome_status"))
        .containsExactly("nothing failure");
  }

  private static void assertOneRun(List<JsonNode> forks) {
    assertThat(Records.show(forks, "/run_id").stream().distinct())
        .singleElement()
        .isNotEqualTo("-");
  }

  private static List<String> show(String task, String... pointers) {
    return Records.show(records.forksOf(task), pointers);
  }

  /** Each is a tool's name, a space, and JSON in single quotes. */
  private static List<Turn> turns(String... calls) {
    List<Turn> turns = new ArrayList<>();
    for (String call : calls) {
      String[] parts = call.split(" ", 2);
      turns.add(Turn.of(new Call("c" + turns.size(), parts[0], parts[1].replace('\'', '"'))));
    }
    return turns;
  }
}
