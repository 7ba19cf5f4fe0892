package deliberate.internal.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Answer;
import deliberate.api.Outcome;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.Call;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.contract.FleetContract;
import deliberate.internal.contract.TestFleet;
import deliberate.internal.contract.TestFleet.Replica;
import deliberate.internal.contract.WebhookReceiver;
import deliberate.internal.contract.WebhookReceiver.Post;
import deliberate.internal.json.Json;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

class EventsContractTest extends FleetContract {
  private static final String RULES =
      """
      labels: {service: billing}
      policy:
        rules:
          - {id: no-wipes, tool: wipe, effect: deny, reason: Never}
          - {id: big, tool: refund, effect: require_approval}
      results:
        - {id: no-dumps, tool: dump, effect: withhold}
      """;
  private static final String TO_FILE = "events: [{file: log/events.jsonl}]\n";

  @Test
  void eachDenialIsOneRedactedLineThatNamesItsRecord() throws Exception {
    Replica app = fleet.start(RULES + TO_FILE);
    for (int i = 0; i < 5; i++) {
      app.call("wipe", "{\"password\":\"hunter2-hunter2\",\"note\":\"a\\nb\"}", "ann", "chat-1");
      app.call("look", "{}", "ann", "chat-1");
    }
    fleet.close();

    List<Map<String, Object>> events = read("log/events.jsonl");
    assertThat(events).hasSize(5);
    assertThat(events.toString()).doesNotContain("hunter2");
    Map<String, Object> first = events.get(0);
    assertThat(first)
        .containsOnlyKeys("type", "timestamp", "labels", "data")
        .containsEntry("type", "call.denied")
        .containsEntry("labels", Map.of("service", "billing"));
    assertThat(Json.asObject(first.get("data")))
        .containsEntry("tool", "wipe")
        .containsEntry("rule", "no-wipes")
        .containsEntry("reason", "Never")
        .containsEntry("conversation_id", "chat-1");
    assertThat(Json.at(first, "data", "principal", "id")).isEqualTo("ann");
    Path run = dir.resolve("data/runs/" + Json.at(first, "data", "run_id") + ".jsonl");
    assertThat(run)
        .content()
        .contains((String) Json.at(first, "data", "decision_id"))
        .contains((String) Json.at(first, "data", "policy_digest"));
  }

  @Test
  void approvalsWithheldResultsAndHaltsAreEventsInTheOrderThatTheyHappened() throws Exception {
    Replica app = fleet.start(RULES + TO_FILE);
    app.approvals.answer(app.refund("{}").approvalId(), Answer.approve("bob"));
    app.refund("{}");
    try (Run run = app.api.startRun("look")) {
      run.call(ToolCall.of("dump", "{}"), () -> "every row");
    }
    app.engine.store().halts().halt("ops", false, "an incident");
    app.call("look", "{}", "ann", "chat-1");
    app.engine.store().halts().unhalt("ops", false, null);
    fleet.close();

    List<Map<String, Object>> events = read("log/events.jsonl");
    assertThat(types(events))
        .containsExactly(
            "approval.held",
            "approval.approved",
            "approval.executed",
            "result.withheld",
            "halt.started",
            "call.denied",
            "halt.ended");
    assertThat(Json.at(events.get(3), "data", "withheld_by")).isEqualTo("no-dumps");
    assertThat(events.toString()).doesNotContain("every row");
    assertThat(Json.at(events.get(4), "data", "actor", "name")).isEqualTo("ops");
    assertThat(Json.at(events.get(4), "data", "reason")).isEqualTo("an incident");
    assertThat(Json.at(events.get(5), "data", "rule")).isEqualTo("halt");
  }

  @Test
  void aReloadIsAnEventThatNamesTheRulesRemoved() throws Exception {
    String config = fleet.config("reload: true\n" + RULES + TO_FILE);
    Path file = Files.writeString(dir.resolve("deliberate.yaml"), config);
    fleet.open(ConfigLoader.load(file)).engine.joinStore();
    Files.writeString(file, config.replace("no-wipes, tool: wipe", "no-drops, tool: drop"));
    TestFleet.await(() -> dir.resolve("log/events.jsonl").toFile().length() > 0);
    fleet.close();

    List<Map<String, Object>> events = read("log/events.jsonl");
    assertThat(types(events)).containsExactly("policy.changed");
    assertThat(Json.asObject(events.get(0).get("data")))
        .containsEntry("removed", List.of("no-wipes"))
        .containsEntry("added", List.of("no-drops"))
        .containsKeys("digest", "previous_digest");
  }

  @Test
  void aCallThatWentRoundTheGateIsAnEvent() throws Exception {
    AdapterServices services = fleet.start(RULES + TO_FILE).engine.adapterServices();
    CallScope scope = services.scopes().start(RunState.Origin.API, "task");
    services.announcements().asked("wipe", "call-1", scope);
    Call call = Call.of("test", "wipe", "call-1", services.capture().read("{}"));
    services.announcements().answered(call, Outcome.success("gone"), scope);
    fleet.close();

    List<Map<String, Object>> events = read("log/events.jsonl");
    assertThat(types(events)).containsExactly("call.unguarded");
    assertThat(Json.at(events.get(0), "data", "tool")).isEqualTo("wipe");
  }

  @Test
  void anAllowedCallGoesOnlyToASinkThatListsIt() throws Exception {
    Replica app =
        fleet.start(
            RULES
                + """
                events:
                  - {file: star, types: "*"}
                  - {file: named, types: [Call.Allowed]}
                  - {file: calls, types: ["call.*"]}
                """);
    app.call("look", "{}", "ann", "chat-1");
    app.call("wipe", "{}", "ann", "chat-1");
    fleet.close();

    assertThat(types(read("star"))).containsExactly("call.denied");
    assertThat(types(read("named"))).containsExactly("call.allowed");
    assertThat(types(read("calls"))).containsExactly("call.allowed", "call.denied");
  }

  @Test
  void onStderrAnEventIsOneLineOfAsciiJson() throws Exception {
    String text = "é \u202e \u009b";
    fleet
        .start(RULES + "events: [stderr, {file: stderr}]\n")
        .call("wipe", Json.write(Map.of("note", text)), "ann", "chat-1");
    fleet.close();

    fleet.warnings.removeIf(line -> line.contains("checkpoint.made"));
    assertThat(fleet.warnings).hasSize(2).allMatch(line -> line.matches("[ -~]+"));
    assertThat(Json.at(Json.parse(fleet.warnings.get(0)), "data", "arguments", "note"))
        .isEqualTo(text);
  }

  @Test
  void aWebhookIsSignedAndAFailedPostIsSentAgainUnderItsId() throws Exception {
    try (WebhookReceiver receiver = new WebhookReceiver(1)) {
      String sink = "events: [{webhook: {url: '%s', secret: open-sesame}, types: call.denied}]\n";
      Replica app = fleet.start(RULES + sink.formatted(receiver.url()));
      app.refund("{}");
      app.call("wipe", "{}", "ann", "chat-1");

      Post failed = receiver.next();
      Post post = receiver.next();
      String id = post.headers().getFirst("webhook-id");
      assertThat(id).isEqualTo(failed.headers().getFirst("webhook-id"));
      assertThat(Json.parseObject(post.body())).containsEntry("type", "call.denied");
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec("open-sesame".getBytes(UTF_8), "HmacSHA256"));
      String signed = id + "." + post.headers().getFirst("webhook-timestamp") + "." + post.body();
      assertThat(post.headers().getFirst("webhook-signature"))
          .isEqualTo(
              "v1," + Base64.getEncoder().encodeToString(mac.doFinal(signed.getBytes(UTF_8))));
    }
  }

  @Test
  void aFileThatIsRotatedIsMadeAgainAndOneThatCannotBeWrittenStopsNoOtherSink() throws Exception {
    Files.writeString(dir.resolve("blocked"), "");
    Replica app =
        fleet.start(RULES + "events: [{file: blocked/events, types: call.denied}, {file: good}]\n");
    app.call("wipe", "{}", "ann", "chat-1");
    TestFleet.await(() -> dir.resolve("good").toFile().length() > 0);
    Files.move(dir.resolve("good"), dir.resolve("good.1"));
    app.call("wipe", "{}", "ann", "chat-1");
    assertThat(app.call("look", "{}", "ann", "chat-1")).isNull();
    fleet.close();

    assertThat(read("good.1")).hasSize(1);
    assertThat(read("good")).hasSize(1);
    assertThat(fleet.warnings)
        .anyMatch(line -> line.matches(".*2 event.s. for .*blocked.*dropped"));
  }

  @Test
  void aCheckpointThatAProcessWithNoSinksMadeIsSentOnceByOneThatHasThem() throws Exception {
    Replica quiet = fleet.start("");
    quiet.refund("{}");
    quiet.engine.journal().shipNow();
    String note = quiet.engine.checkpointer().current().checkpoint().note();
    fleet.start(TO_FILE).engine.checkpointer().makeIfDue();
    fleet.start(TO_FILE).engine.checkpointer().makeIfDue();
    fleet.close();

    Object event = Json.parse(Files.readString(dir.resolve("log/events.jsonl")));
    assertThat(Json.at(event, "type")).isEqualTo("checkpoint.made");
    assertThat(Json.at(event, "data", "checkpoint")).isEqualTo(note);
  }

  @Test
  void aBadEntryIsRefusedWithItsLineAndAFix() {
    Map.of(
            "[{file: a, types: [call.denid]}]", "no event has the type \"call.denid\"; use call.",
            "[{file: a, types: []}]", "nothing would be sent",
            "[{types: call.denied}]", "either \"file\" or \"webhook\"",
            "[{webhook: {}}]", "has no \"url\"",
            "[{webhook: {url: nowhere}}]", "is not a web address",
            "[events.jsonl]", "write stderr, {file: PATH}")
        .forEach(
            (entry, fix) ->
                assertThatThrownBy(() -> ConfigLoader.parse("\nevents: " + entry, dir))
                    .hasMessageContaining(":2: ")
                    .hasMessageContaining(fix));
  }

  /** All but the checkpoints, which come when they are due. */
  private List<Map<String, Object>> read(String file) throws Exception {
    List<Map<String, Object>> events = new ArrayList<>();
    for (String line : Files.readAllLines(dir.resolve(file))) {
      events.add(Json.parseObject(line));
    }
    events.removeIf(event -> event.get("type").equals("checkpoint.made"));
    return events;
  }

  private static List<Object> types(List<Map<String, Object>> events) {
    return events.stream().map(event -> event.get("type")).toList();
  }
}
