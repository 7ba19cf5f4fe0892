package deliberate.internal.spring;

import deliberate.api.Outcome;
import deliberate.api.Registration;
import deliberate.internal.link.OpenCall;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/** The endpoint's work on an admitted call. Its status is the outcome, and its body the result. */
final class EndpointExchange implements AsyncListener {
  private final OpenCall call;
  private final HttpServletResponse response;
  private final @Nullable HeldResponse held;
  private volatile Outcome outcome = Outcome.unknown("The endpoint answered asynchronously");

  EndpointExchange(OpenCall call, HttpServletResponse response) {
    this.call = call;
    held =
        call.needsResult()
            ? new HeldResponse(
                response,
                call.mayReplaceResult(),
                data ->
                    call.finish(
                        Outcome.success("The endpoint began a stream of events"), data, null))
            : null;
    this.response = held == null ? response : held;
  }

  /** Runs the endpoint. It may go on answering after this thread has left. */
  void serve(HttpServletRequest request, FilterChain chain) throws IOException, ServletException {
    try (Registration unused = call.enter()) {
      dispatch(held == null ? request : new HoldingRequest(request), response, chain);
    }
    if (request.isAsyncStarted()) {
      request.getAsyncContext().addListener(this);
    }
  }

  /** One pass through the endpoint: the first, or one that brings an asynchronous result. */
  @SuppressWarnings("UnusedException") // the original holds what a step has replaced
  void dispatch(ServletRequest request, ServletResponse onward, FilterChain chain)
      throws IOException, ServletException {
    try {
      chain.doFilter(request, onward);
    } catch (IOException | ServletException | RuntimeException | Error e) {
      String replacement = fail(e);
      if (replacement != null) {
        throw new ServletException(replacement);
      }
      throw e;
    }
    if (!request.isAsyncStarted()) {
      finish();
    }
  }

  /** As it stands now. */
  Outcome outcome() {
    return outcome;
  }

  @Override
  public void onComplete(AsyncEvent event) throws IOException {
    finish();
  }

  /** The container goes on to answer, and then to {@link #onComplete}. */
  @Override
  public void onTimeout(AsyncEvent event) throws IOException {
    release("an answer that timed out");
  }

  @Override
  public void onError(AsyncEvent event) throws IOException {
    release("an answer that failed");
    if (event.getThrowable() != null) {
      fail(event.getThrowable());
    }
  }

  @Override
  public void onStartAsync(AsyncEvent event) {
    event.getAsyncContext().addListener(this);
  }

  private @Nullable String fail(Throwable thrown) {
    outcome = Outcome.failure(thrown.toString());
    return call.finish(outcome, thrown.toString(), null);
  }

  private void finish() throws IOException {
    String status = "HTTP " + response.getStatus();
    outcome =
        response.getStatus() < HttpServletResponse.SC_BAD_REQUEST
            ? Outcome.success(status)
            : Outcome.failure("The endpoint answered " + status);
    if (held == null) {
      call.finish(outcome, "", null);
    } else {
      held.end(call.finish(outcome, held.text(), held.unread()));
    }
  }

  private void finishUnread(String why) throws IOException {
    release(why);
    finish();
  }

  private void release(String why) throws IOException {
    if (held != null) {
      held.flushBuffer();
      held.letGo(why);
    }
  }

  /** Keeps asynchronous work on the held response, and sends that before the work completes. */
  private final class HoldingRequest extends HttpServletRequestWrapper {
    HoldingRequest(HttpServletRequest request) {
      super(request);
    }

    @Override
    public AsyncContext startAsync() {
      return startAsync(this, response);
    }

    @Override
    public AsyncContext startAsync(ServletRequest request, ServletResponse onward) {
      super.startAsync(request, onward);
      return getAsyncContext();
    }

    @Override
    public AsyncContext getAsyncContext() {
      AsyncContext own = super.getAsyncContext();
      InvocationHandler handler =
          (proxy, method, args) -> {
            if (method.getName().equals("complete")) {
              finish();
            } else if (method.getName().equals("dispatch") && args != null) {
              // The filter may not be on that path.
              if (call.mayReplaceResult()) {
                finishUnread("the answer of another path");
              }
              release("the answer of another path");
            }
            return ReflectionUtils.invokeMethod(method, own, args);
          };
      return (AsyncContext)
          Proxy.newProxyInstance(
              AsyncContext.class.getClassLoader(), new Class<?>[] {AsyncContext.class}, handler);
    }
  }
}
