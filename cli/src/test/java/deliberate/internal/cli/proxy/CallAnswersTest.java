package deliberate.internal.cli.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.call.McpServer;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.endpoint.UnreadableRequestException;
import deliberate.internal.engine.Engine;
import deliberate.internal.json.JsonMembers;
import deliberate.internal.mcp.McpCaller;
import deliberate.internal.notice.Notices;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallAnswersTest {
  private static final String CARD = "4111111111111111";
  private static final String TEXT = "{'content':[{'type':'text','text':'card " + CARD + "'}]}";

  private Engine engine;
  private McpRelay relay;
  private CallScope scope;

  @BeforeEach
  void start(@TempDir Path folder) {
    String config =
        "results: [{mask: card}, {id: few, tool: query, when: size(result.json.rows) > 1, effect: withhold}]";
    engine =
        new Engine(
            ConfigLoader.parse(config, folder), Clock.systemUTC(), new Notices(warning -> {}));
    relay =
        new McpRelay(
            engine.adapterServices(), "test", McpServer.Address.ofCommand(List.of("server")));
    scope = engine.adapterServices().scopes().start(RunState.Origin.INVOCATION, "task");
  }

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void everyTextualPartIsMaskedWhereItStandsAndAnImagePasses() throws Exception {
    String parts =
        "{'content':[{'type':'text','text':'card %1$s'},{'type':'image','data':'%2$s','mimeType':'image/png'},"
            + "{'type':'resource','resource':{'uri':'file:///a','text':'%1$s'}},{'type':'resource','resource':{'uri':'file:///b','mimeType':'text/csv','blob':'%3$s'}},"
            + "{'type':'resource_link','uri':'file:///c','name':'%1$s'}],'structuredContent':{'card':'%1$s','total':1.50}}";
    call(1, "look");

    String passed = answer(1, "result", parts.formatted(CARD, CARD, encoded(CARD)));

    String placeholder = passed.replaceFirst("(?s).*?(\\[masked-card-\\w+]).*", "$1");
    assertThat(passed)
        .isEqualTo(response(1, "result", parts.formatted(placeholder, CARD, encoded(placeholder))));
  }

  @Test
  void aResultWithNothingToMaskIsPassedOnAsItCame() throws Exception {
    call(1, "look");
    assertThat(answer(1, "result", "{ 'content': [{'type':'text','text':'nothing'}] }")).isNull();
  }

  @Test
  void anErrorStaysAnErrorAndItsDataIsMaskedToo() throws Exception {
    call(1, "look");
    assertThat(
            answer(
                1, "error", "{'code':-32000,'message':'declined','data':{'card':'" + CARD + "'}}"))
        .contains("\"error\":{\"code\":-32000", "[masked-card-")
        .doesNotContain(CARD);
  }

  @Test
  void aConditionReadsTheStructuredContentAndElseTheText() throws Exception {
    call(1, "query");
    call(2, "query");
    call(3, "query");
    assertThat(
            answer(
                1,
                "result",
                "{'content':[{'type':'text','text':'one row'}],'structuredContent':{'rows':[1]}}"))
        .isNull();
    assertThat(answer(2, "result", "{'content':[{'type':'text','text':'{\\'rows\\':[1]}'}]}"))
        .isNull();
    assertThat(answer(3, "result", "{'content':[],'structuredContent':{'rows':[1,2]}}"))
        .contains("withheld by rule few", "\"isError\":true")
        .doesNotContain("rows");
  }

  @Test
  void aTasksResultIsMaskedHoweverAndHoweverOftenItIsFetched() throws Exception {
    call(1, "look");
    assertThat(answer(1, "result", "{'task':{'taskId':'t','status':'working'}}")).isNull();
    String state = "{'taskId':'t','status':'completed','result':" + TEXT + "}";
    send(2, "tasks/result", "{'taskId':'t'}");
    send(3, "tasks/result", "{'taskId':'t'}");
    send(4, "tasks/get", "{'taskId':'t'}");

    assertThat(
            List.of(
                answer(2, "result", TEXT),
                answer(3, "result", TEXT),
                answer(4, "result", state),
                relay.fromServer(
                    "s",
                    json(
                        "{'jsonrpc':'2.0','method':'notifications/tasks','params':"
                            + state
                            + "}"))))
        .allSatisfy(passed -> assertThat(passed).contains("[masked-card-").doesNotContain(CARD));
  }

  @Test
  void aResultThatIsCutShortAmbiguousOrOfNoKnownCallIsWithheld() throws Exception {
    call(1, "look");
    call(2, "look");
    send(3, "tasks/result", "{'taskId':'unknown'}");

    assertThat(
            List.of(
                relay.fromServer("s", response(1, "result", TEXT).replace("}]}}", "")),
                answer(2, "result", "{'content':[]},'result':" + TEXT),
                answer(3, "result", TEXT),
                answer(1, "result", TEXT)))
        .allSatisfy(passed -> assertThat(passed).contains("withheld").doesNotContain(CARD));
  }

  private void call(int id, String tool) throws UnreadableRequestException {
    send(id, "tools/call", "{'name':'" + tool + "'}");
  }

  private void send(int id, String method, String params) throws UnreadableRequestException {
    String request =
        json("{'jsonrpc':'2.0','id':%s,'method':'%s','params':%s}".formatted(id, method, params));
    assertThat(
            relay.fromClient(
                "s",
                McpCaller.of("s", null, null),
                ClientMessage.read(JsonMembers.of(request)),
                scope,
                () -> true))
        .isInstanceOf(McpRelay.Route.ToServer.class);
  }

  private String answer(int id, String key, String value) {
    return relay.fromServer("s", response(id, key, value));
  }

  private static String response(int id, String key, String value) {
    return json("{'jsonrpc':'2.0','id':%s,'%s':%s}".formatted(id, key, value));
  }

  private static String json(String singleQuoted) {
    return singleQuoted.replace('\'', '"');
  }

  private static String encoded(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }
}
