package deliberate.internal.agent.anthropic.hook;

import com.anthropic.core.http.Headers;
import com.anthropic.core.http.HttpRequest;
import com.anthropic.core.http.HttpResponse;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import java.io.InputStream;
import kotlin.jvm.functions.Function1;

/** Has the SDK read its answer as an {@link AwaitedAnswer} hands it on. */
public record MessagesAnswerHook(AdapterServices services) implements Hook {

  @Override
  @SuppressWarnings("unchecked")
  public void enter(HookedCall hooked) {
    var answer = MessagesRequestHook.AWAITED.get(hooked.get(HttpRequest.class).body().orElse(null));
    if (answer != null) {
      Function1<HttpResponse, Object> reader = hooked.get(Function1.class);
      Function1<HttpResponse, Object> watching =
          response ->
              reader.invoke(
                  response.statusCode() / 100 == 2
                      ? new WithBody(response, answer.watch(response.body()))
                      : response);
      hooked.replace(reader, watching);
    }
  }

  private record WithBody(HttpResponse original, InputStream body) implements HttpResponse {
    @Override
    public Headers headers() {
      return original.headers();
    }

    @Override
    public int statusCode() {
      return original.statusCode();
    }

    @Override
    public void close() {
      original.close();
    }
  }
}
