package deliberate.internal.spring;

import deliberate.api.Outcome;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The endpoint's work on an admitted call. Its HTTP status is the call's outcome. */
final class EndpointExchange implements AsyncListener {
  private final HttpServletRequest request;
  private final HttpServletResponse response;
  private final FilterChain chain;
  private final CompletableFuture<String> answered = new CompletableFuture<>();
  private @Nullable Exception thrown;

  EndpointExchange(HttpServletRequest request, HttpServletResponse response, FilterChain chain) {
    this.request = request;
    this.response = response;
    this.chain = chain;
  }

  /** Completes when the response does, which may be after this thread has left. */
  CompletableFuture<String> serve() {
    try {
      chain.doFilter(request, response);
      if (request.isAsyncStarted()) {
        request.getAsyncContext().addListener(this);
      } else {
        finish();
      }
    } catch (IOException | ServletException | RuntimeException e) {
      thrown = e;
      answered.completeExceptionally(e);
    }
    return answered;
  }

  /** How the run ends, given what {@link #serve} returned. */
  Outcome outcome(CompletableFuture<String> served) {
    return served
        .handle(
            (status, error) ->
                error == null ? Outcome.success(status) : Outcome.failure(error.toString()))
        .getNow(Outcome.unknown("The endpoint answered asynchronously"));
  }

  /** The container gets the endpoint's own exception. */
  void rethrow() throws IOException, ServletException {
    if (thrown instanceof IOException e) {
      throw e;
    } else if (thrown instanceof ServletException e) {
      throw e;
    } else if (thrown instanceof RuntimeException e) {
      throw e;
    }
  }

  @Override
  public void onComplete(AsyncEvent event) {
    finish();
  }

  @Override
  public void onTimeout(AsyncEvent event) {
    // The container goes on to answer, and then to onComplete.
  }

  @Override
  public void onError(AsyncEvent event) {
    if (event.getThrowable() != null) {
      answered.completeExceptionally(event.getThrowable());
    }
  }

  @Override
  public void onStartAsync(AsyncEvent event) {
    event.getAsyncContext().addListener(this);
  }

  private void finish() {
    String status = "HTTP " + response.getStatus();
    if (response.getStatus() < HttpServletResponse.SC_BAD_REQUEST) {
      answered.complete(status);
    } else {
      answered.completeExceptionally(new IOException("the endpoint answered " + status));
    }
  }
}
