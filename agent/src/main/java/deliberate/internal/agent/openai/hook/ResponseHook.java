package deliberate.internal.agent.openai.hook;

import com.openai.core.http.Headers;
import com.openai.core.http.HttpRequest;
import com.openai.core.http.HttpResponse;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.loop.AwaitedAnswer;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Has the SDK read its answer, after any retries, as an {@link AwaitedAnswer} hands it on. */
public record ResponseHook(AdapterServices services) implements Hook {

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // the SDK is handed the future
  public void enter(HookedCall hooked) {
    AwaitedAnswer answer = RequestHook.AWAITED.get(hooked.get(HttpRequest.class).body());
    if (answer != null) {
      hooked.onReturn(
          result ->
              result instanceof CompletableFuture<?> pending
                  ? pending.thenApply(response -> watched(response, answer))
                  : watched(result, answer));
    }
  }

  private static @Nullable Object watched(@Nullable Object result, AwaitedAnswer answer) {
    return result instanceof HttpResponse response && response.statusCode() / 100 == 2
        ? new Watched(response, answer.watch(response.body()))
        : result;
  }

  private record Watched(HttpResponse response, InputStream body) implements HttpResponse {
    @Override
    public int statusCode() {
      return response.statusCode();
    }

    @Override
    public Headers headers() {
      return response.headers();
    }

    @Override
    public void close() {
      response.close();
    }
  }
}
