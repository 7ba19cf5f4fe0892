package deliberate.internal.agent.anthropic.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.anthropic.core.JsonValue;
import com.anthropic.core.http.HttpRequest;
import com.anthropic.core.http.HttpRequestBody;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.Frameworks;
import deliberate.internal.agent.loop.AnswerCalls;
import deliberate.internal.agent.loop.AwaitedAnswer;
import deliberate.internal.agent.loop.EarlierAnswers;
import deliberate.internal.agent.loop.FunctionSchemas;
import deliberate.internal.agent.loop.LenientJson;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.DeliberationPrompts;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sees a request while it is still on the thread that asked, even with the async client. */
public final class MessagesRequestHook implements Hook {
  static final String SOURCE = "anthropic-java";

  /** The requests whose answers may hold tool calls. */
  static final WeakIdentityMap<HttpRequestBody, AwaitedAnswer> AWAITED = new WeakIdentityMap<>();

  private static final List<String> PATH = List.of("v1", "messages");
  private static final String SCHEMA = "input_schema";

  private final AdapterServices services;
  private final EarlierAnswers earlier = new EarlierAnswers();

  public MessagesRequestHook(AdapterServices services) {
    this.services = services;
  }

  @Override
  public void enter(HookedCall hooked) {
    HttpRequest request = hooked.get(HttpRequest.class);
    if (request.pathSegments().equals(PATH)
        && request.body().isPresent()
        && !Frameworks.MODEL_CALLERS.isHookedFramework("com.anthropic.")) {
      hooked.onReturn(prepared -> prepared instanceof HttpRequest ready ? ask(ready) : null);
    }
  }

  private HttpRequest ask(HttpRequest request) throws JsonException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    request.body().orElseThrow().writeTo(bytes);
    Map<String, @Nullable Object> body = Json.parseObject(bytes.toString(UTF_8));
    MessagesFormat format = new MessagesFormat(earlier);
    AgentInvocation runner = RunnerStepHook.stepping(services);
    CallScope here = services.scopes().here(MessagesRequestHook.class);
    CallScope scope = format.hear(services, body, here.withModel(LenientJson.text(body, "model")));
    AnswerCalls calls = new AnswerCalls(services, SOURCE, scope);
    if (runner != null) {
      runner.learn(known -> known.withTask(scope.task()).withModel(scope.model()));
      calls.leaveToDispatcher();
    }
    if (!MessagesFormat.mayHaveTools(body)) {
      return request;
    }
    boolean changed =
        (runner != null && services.capture().offersTool())
            ? offerOurTool(body)
            : FunctionSchemas.ask(services.capture(), format.functions(body), SCHEMA);
    HttpRequest asked =
        changed
            ? request.toBuilder().body(HttpRequestBody.ofJson(JsonValue.from(body))).build()
            : request;
    boolean streamed = Boolean.TRUE.equals(body.get("stream"));
    AWAITED.put(asked.body().orElseThrow(), new AwaitedAnswer(format, streamed, calls));
    return asked;
  }

  private boolean offerOurTool(Map<String, @Nullable Object> body) {
    var tools = LenientJson.objects(body, "tools");
    List<String> names = tools.stream().map(tool -> String.valueOf(tool.get("name"))).toList();
    if (names.contains(Capture.TOOL) || names.stream().noneMatch(services.capture()::covers)) {
      return false;
    }
    List<Object> offered = new ArrayList<>(tools);
    offered.add(
        Json.object(
            "name",
            Capture.TOOL,
            "description",
            DeliberationPrompts.TOOL_DESCRIPTION,
            SCHEMA,
            DeliberationPrompts.toolSchema()));
    body.put("tools", offered);
    return true;
  }
}
