package deliberate.internal.gate;

import deliberate.api.Outcome;
import deliberate.internal.call.ResultFormat;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A future that a tool returned. Its value passes the steps when it comes. */
final class FutureResult implements PendingResults.Pending {
  private final ResultPath path;
  private final ResultFormat format;
  private final PendingResults pending;

  /** Set if nothing tells us of the value before the caller can see it. */
  private volatile @Nullable Future<?> polled;

  /** Set if the caller was given a future of ours, which gets the value after the steps. */
  private volatile @Nullable CompletableFuture<@Nullable Object> handedOut;

  FutureResult(ResultPath path, ResultFormat format, PendingResults pending) {
    this.path = path;
    this.format = format;
    this.pending = pending;
  }

  /** Whether its caller can be handed another future in its place. */
  static boolean canStandIn(Object future) {
    return future.getClass().getNestHost() == CompletableFuture.class;
  }

  /**
   * Returns what the caller gets. That is the tool's own future, unless a step may replace its
   * value and it is of the JDK's plain class: the caller may rely on any other type.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // these only pass a completion on
  Object follow(Object future, boolean replaceable) {
    Object forCaller = future;
    boolean isPlain = future.getClass() == CompletableFuture.class;
    // A minimal stage cannot be asked whether it is done, so it is wrapped even to be read.
    boolean isMinimal = !isPlain && future.getClass().getNestHost() == CompletableFuture.class;
    if (replaceable && (isPlain ? path.isReplaced() : isMinimal && path.isNeeded())) {
      CompletableFuture<@Nullable Object> ours = new CompletableFuture<>();
      handedOut = ours;
      ours.whenComplete((value, error) -> passBack(isPlain ? future : ours, value, error));
      forCaller = isPlain ? ours : ours.minimalCompletionStage();
    } else if (!isMinimal
        && future instanceof Future<?> plain
        && (path.isNeeded() || !(future instanceof CompletionStage<?>))) {
      polled = plain;
    }
    pending.add(this);
    try {
      if (future instanceof CompletionStage<?> stage) {
        stage.whenComplete(this::completed);
      }
    } catch (RuntimeException e) {
      pending.remove(this);
      giveUp("The tool's future cannot be followed: " + e);
    }
    return forCaller;
  }

  @Override
  public boolean isPolled() {
    return polled != null;
  }

  @Override
  public ResultPath path() {
    return path;
  }

  @Override
  public void poll() {
    Future<?> future = polled;
    Object value;
    try {
      if (future == null || !future.isDone()) {
        return;
      }
      value = future.get();
    } catch (InterruptedException tryAgain) {
      Thread.currentThread().interrupt();
      return;
    } catch (Throwable thrown) {
      // The future is the application's code, and may throw anything.
      if (path.isNeeded()
          && !(thrown instanceof ExecutionException || thrown instanceof CancellationException)) {
        path.warn("its future threw " + thrown + ", so the gate may not see its result");
      }
      completed(null, thrown);
      return;
    }
    completed(value, null);
  }

  @Override
  public void giveUp(String why) {
    path.end(Outcome.unknown(why));
    if (isPolled() && path.isNeeded()) {
      path.warn("its future was given up, so the gate may not see its result");
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void completed(@Nullable Object value, @Nullable Throwable thrown) {
    CompletableFuture<@Nullable Object> ours = handedOut;
    Object passed = value;
    Throwable error;
    try {
      error = thrown == null ? null : path.threw(thrown, format);
      passed = thrown == null ? path.returned(value, format, ours != null) : null;
    } catch (Throwable notReturnable) {
      error = notReturnable;
    }
    pending.remove(this);
    if (ours == null) {
      if (passed != value || error != thrown) {
        path.warn("its result could not be replaced; return a plain CompletableFuture");
      }
    } else if (error == null) {
      ours.complete(passed);
    } else {
      ours.completeExceptionally(error);
    }
  }

  /** A caller that cancels our future, or times it out, means the tool's. */
  @SuppressWarnings("unchecked")
  private static void passBack(Object future, @Nullable Object value, @Nullable Throwable error) {
    var own = (CompletableFuture<@Nullable Object>) future;
    if (error == null) {
      own.complete(value);
    } else {
      own.completeExceptionally(error);
    }
  }
}
