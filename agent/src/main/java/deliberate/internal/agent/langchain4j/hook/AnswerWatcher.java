package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.agent.weave.HookedCall;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** Sees a model's answer before its caller does, in whichever form it comes. */
abstract class AnswerWatcher {
  private static final String LAST_EVENT = "dev.langchain4j.model.chat.response.CompleteResponse";

  /** Returns what the caller gets. */
  abstract ChatResponse take(ChatResponse response);

  /** The same for a streamed call, which comes again in the whole response. */
  abstract CompleteToolCall takeEarly(CompleteToolCall call);

  @SuppressWarnings("FutureReturnValueIgnored") // the application is handed the future
  final void watch(HookedCall hooked) {
    StreamingChatResponseHandler handler = hooked.find(StreamingChatResponseHandler.class);
    if (handler != null) {
      hooked.replace(handler, watching(StreamingChatResponseHandler.class, handler));
      return;
    }
    hooked.onReturn(
        result -> {
          if (result instanceof CompletableFuture<?> pending) {
            return watching(pending);
          }
          return result instanceof Flow.Publisher<?> events ? watching(events) : takeAny(result);
        });
  }

  @SuppressWarnings("FutureReturnValueIgnored") // only passes a cancellation back
  private CompletableFuture<?> watching(CompletableFuture<?> pending) {
    CompletableFuture<?> taken = pending.thenApply(response -> take((ChatResponse) response));
    taken.whenComplete(
        (response, error) -> {
          if (taken.isCancelled()) {
            pending.cancel(true);
          }
        });
    return taken;
  }

  @SuppressWarnings("unchecked") // the proxy hands on events of the same types
  private Flow.Publisher<Object> watching(Flow.Publisher<?> events) {
    return subscriber ->
        events.subscribe((Flow.Subscriber<Object>) watching(Flow.Subscriber.class, subscriber));
  }

  /** A proxy, since later versions add callbacks that must reach the application too. */
  private Object watching(Class<?> callbacks, Object receiver) {
    return Proxy.newProxyInstance(
        ChatResponse.class.getClassLoader(),
        new Class<?>[] {callbacks},
        (proxy, method, args) -> {
          LangChain4jModelHook.leave();
          if (args != null) {
            args[0] = takeAny(args[0]);
          }
          try {
            return method.invoke(receiver, args);
          } catch (InvocationTargetException e) {
            throw Objects.requireNonNull(e.getCause());
          }
        });
  }

  private @Nullable Object takeAny(@Nullable Object part) throws ReflectiveOperationException {
    if (part instanceof ChatResponse response) {
      return take(response);
    }
    if (part instanceof CompleteToolCall call) {
      return takeEarly(call);
    }
    if (part != null && part.getClass().getName().equals(LAST_EVENT)) {
      var response = (ChatResponse) part.getClass().getMethod("chatResponse").invoke(part);
      return part.getClass().getConstructor(ChatResponse.class).newInstance(take(response));
    }
    return part;
  }
}
