package deliberate.internal.agent.openai.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.openai.core.http.HttpRequest;
import com.openai.core.http.HttpRequestBody;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.Frameworks;
import deliberate.internal.agent.loop.AnswerCalls;
import deliberate.internal.agent.loop.ApiFormat;
import deliberate.internal.agent.loop.AwaitedAnswer;
import deliberate.internal.agent.loop.FunctionSchemas;
import deliberate.internal.agent.loop.LenientJson;
import deliberate.internal.agent.loop.UnreadRequests;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.run.CallScope;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sees a request while it is still on the thread that asked, even with the async client. */
public final class RequestHook implements Hook {
  static final String SOURCE = "openai-java";

  /** The requests whose answers may hold tool calls. */
  static final WeakIdentityMap<HttpRequestBody, AwaitedAnswer> AWAITED = new WeakIdentityMap<>();

  /** The types of tool, other than functions, that the application runs. */
  private static final Set<String> UNREAD_TOOLS =
      Set.of(
          "custom",
          "namespace",
          "shell",
          "local_shell",
          "apply_patch",
          "computer",
          "computer_use_preview");

  private static final String UNREAD =
      "An OpenAI tool of type %s is not hooked, so its calls may run UNGUARDED and unrecorded. Offer it as a function, or call it through run.call and set coverage: warn";

  private final AdapterServices services;
  private final ApiFormat chat = new ChatCompletionsFormat();
  private final ApiFormat responses = new ResponsesFormat();

  public RequestHook(AdapterServices services) {
    this.services = services;
  }

  @Override
  public void enter(HookedCall hooked) {
    HttpRequest request = hooked.get(HttpRequest.class);
    ApiFormat format =
        switch (String.join("/", request.pathSegments())) {
          case "chat/completions" -> chat;
          case "responses" -> responses;
          default -> null;
        };
    if (format != null
        && request.body() != null
        && !Frameworks.MODEL_CALLERS.isHookedFramework("com.openai.")) {
      hooked.onReturn(
          prepared -> prepared instanceof HttpRequest ready ? ask(format, ready) : null);
    }
  }

  private HttpRequest ask(ApiFormat format, HttpRequest request) throws JsonException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    request.body().writeTo(bytes);
    Map<String, @Nullable Object> body = Json.parseObject(bytes.toString(UTF_8));
    CallScope here = services.scopes().here(RequestHook.class);
    CallScope scope = format.hear(services, body, here.withModel(LenientJson.text(body, "model")));
    for (var tool : LenientJson.objects(body, "tools")) {
      String type = String.valueOf(tool.get("type"));
      if (UNREAD_TOOLS.contains(type)) {
        UnreadRequests.report(services, UNREAD.formatted(type));
      }
    }
    List<Map<String, @Nullable Object>> functions = format.functions(body);
    if (functions.isEmpty()) {
      return request;
    }
    HttpRequest asked =
        FunctionSchemas.ask(services.capture(), functions, "parameters")
            ? request.toBuilder().body(new Body(Json.write(body).getBytes(UTF_8))).build()
            : request;
    boolean streamed = Boolean.TRUE.equals(body.get("stream"));
    AnswerCalls calls = new AnswerCalls(services, SOURCE, scope);
    AWAITED.put(asked.body(), new AwaitedAnswer(format, streamed, calls));
    return asked;
  }

  private static final class Body implements HttpRequestBody {
    private final byte[] json;

    Body(byte[] json) {
      this.json = json;
    }

    @Override
    public void writeTo(OutputStream out) {
      try {
        out.write(json);
      } catch (IOException e) {
        Body.<UncheckedIOException>rethrow(e);
      }
    }

    /** The SDK retries on an IOException, which its Kotlin interface does not declare. */
    @SuppressWarnings("unchecked")
    private static <E extends Exception> void rethrow(IOException e) throws E {
      throw (E) e;
    }

    @Override
    public String contentType() {
      return "application/json";
    }

    @Override
    public long contentLength() {
      return json.length;
    }

    @Override
    public boolean repeatable() {
      return true;
    }

    @Override
    public void close() {}
  }
}
