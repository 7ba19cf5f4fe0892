package deliberate.loops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import deliberate.internal.harness.Cases;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel;
import host.loops.AgentSessionHost;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The service is scripted, with the events that the SDK's own classes describe. */
class OpenAiAgentsTest {
  private static final List<String> EVENTS =
      List.of(
          "\"type\":\"agent.session.turn.created\",\"turn_id\":\"t\",\"turn\":{\"id\":\"t\"}",
          call("c1", "wipe", "{\"target\":\"x\"}"),
          call("c1", "wipe", "{\"target\":\"x\"}"),
          call("c2", "refund", "\"{\\\"order\\\":\\\"A\\\",\\\"amount\\\":900}\""),
          call("c3", "refund", Cases.DELIBERATED),
          call("c3", "refund", Cases.DELIBERATED),
          call("c4", "explode", "{}"),
          call("c5", "left_to_the_application", "{}"),
          "\"type\":\"agent.session.turn.completed\",\"turn_id\":\"t\"",
          "\"type\":\"agent.session.idle\"");

  private record Posted(String path, String till, JsonNode event) {}

  private static final List<Posted> posted = new CopyOnWriteArrayList<>();
  private static List<JsonNode> postedInCapitals;
  private static Jvm jvm;
  private static Jvm.Result result;

  @BeforeAll
  static void converse(@TempDir Path folder) throws IOException {
    run(
        Jvm.in(folder.resolve("capitals"))
            .config(Cases.POLICY + "capture: {mode: best-effort}")
            .withCapitalsStep());
    postedInCapitals =
        posted.stream().map(Posted::event).filter(event -> event.has("call_id")).toList();
    posted.clear();
    jvm = Jvm.in(folder).config(Cases.POLICY + "capture: {mode: best-effort}");
    result = run(jvm);
  }

  private static Jvm.Result run(Jvm host) throws IOException {
    HttpServer service =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    service.createContext("/", OpenAiAgentsTest::answer);
    service.start();
    try {
      return host.run(AgentSessionHost.class, "http://127.0.0.1:" + service.getAddress().getPort())
          .ok();
    } finally {
      service.stop(0);
    }
  }

  @Test
  void onlyAllowedHandlersRunAndNoneGetsTheDeliberation() {
    assertThat(result.out().lines())
        .containsExactly(
            "RAN refunded A 90.0", "RAN exploding", "RAN refunded A 90.0", "RAN exploding");
  }

  @ParameterizedTest
  @ValueSource(strings = {"blocking", "async"})
  void eachCallIsOneForkOfTheSessionsConversationThoughTheStreamRepeatsIt(String session) {
    List<JsonNode> forks =
        jvm.records().forks().stream()
            .filter(fork -> fork.path("conversation_id").asText().equals(session))
            .toList();
    assertThat(Records.show(forks, "/source", "/tool_call_id", "/outcome_status", "/policy/rule"))
        .containsExactly(
            "openai-agents c1 blocked no-wipes",
            "openai-agents c2 blocked big-refund",
            "openai-agents c3 success -",
            "openai-agents c4 failure -");
    assertThat(Records.show(forks, "/reasoning", "/outcome_summary").get(2))
        .isEqualTo("It arrived broken refunded A 90.0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"blocking", "async"})
  void aRefusalGoesBackAsAFailedResultWithItsReasonAndTheApplicationsHeaders(String session) {
    List<Posted> results =
        posted.stream()
            .filter(one -> one.path().contains(session) && one.event().has("call_id"))
            .toList();
    assertThat(results).extracting(Posted::till).containsOnly("3");
    List<JsonNode> events = results.stream().map(Posted::event).toList();
    assertThat(Records.show(events, "/turn_id", "/call_id", "/success"))
        .containsExactly("t c1 false", "t c2 false", "t c3 true", "t c4 false");
    assertThat(events.get(0).path("error").asText()).contains("no-wipes", "Nothing is wiped");
  }

  @Test
  void aStepAfterTheToolReplacesWhatTheSessionIsSent() {
    assertThat(Records.show(postedInCapitals, "/call_id", "/success", "/output"))
        .filteredOn(event -> event.startsWith("c3"))
        .containsExactly("c3 true REFUNDED A 90.0", "c3 true REFUNDED A 90.0");
  }

  private static String call(String id, String tool, String arguments) {
    return """
        "type":"agent.session.turn.item.added","turn_id":"t","item":{"type":"function_call",\
        "turn_id":"t","call_id":"%s","name":"%s","arguments":%s}\
        """
        .formatted(id, tool, arguments);
  }

  private static void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String body = "{\"status\":\"idle\"}";
    if (exchange.getRequestMethod().equals("POST")) {
      JsonNode event = ScriptedModel.JSON.readTree(exchange.getRequestBody()).at("/events/0");
      posted.add(new Posted(path, exchange.getRequestHeaders().getFirst("X-Till"), event));
    } else if (path.endsWith("/events")) {
      body =
          IntStream.range(0, EVENTS.size())
              .mapToObj(i -> "data: {\"event_id\":\"e" + i + "\"," + EVENTS.get(i) + "}\n\n")
              .collect(joining());
    }
    try (exchange) {
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }
}
