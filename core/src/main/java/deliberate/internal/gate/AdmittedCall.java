package deliberate.internal.gate;

import deliberate.api.Outcome;
import deliberate.api.Registration;
import deliberate.api.ToolBody;
import deliberate.internal.run.CallScope;
import deliberate.internal.value.JavaValues;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Leave to run one call. Run the tool inside {@link #enter}, then give the outcome; only the first
 * counts, and giving it never throws.
 */
public final class AdmittedCall implements Admission {
  private final Gate gate;
  private final CallScope scope;
  private final @Nullable Consumer<Outcome> recorder;
  private final AtomicBoolean settled = new AtomicBoolean();

  /** With no recorder, an outer layer of the same call records it. */
  AdmittedCall(Gate gate, CallScope scope, @Nullable Consumer<Outcome> recorder) {
    this.gate = gate;
    this.scope = scope;
    this.recorder = recorder;
  }

  /** The scope inside the tool. */
  public CallScope scope() {
    return scope;
  }

  /** Makes calls on this thread the tool's own until the result is closed. */
  public Registration enter() {
    return gate.scopes.enter(scope);
  }

  /** Says which Java method will be handed this call, so that a guard on it is no second fork. */
  public void willInvoke(String method, boolean asJudged) {
    if (scope.inside() != null) {
      scope.inside().willInvoke(method, asJudged);
    }
  }

  /** Runs the tool on this thread and records what it returns or throws. */
  public <T extends @Nullable Object, E extends Exception> T run(ToolBody<T, E> tool) throws E {
    T result;
    try (Registration unused = enter()) {
      result = tool.run();
    } catch (Throwable thrown) {
      threw(thrown);
      throw thrown;
    }
    returned(result);
    return result;
  }

  /** Records a Java result; a future's is recorded when it completes. */
  @SuppressWarnings("FutureReturnValueIgnored") // the host keeps the future that it was given
  public void returned(@Nullable Object result) {
    if (recorder == null) {
      return;
    }
    if (result instanceof CompletionStage<?> stage) {
      stage.whenComplete(this::completed);
    } else if (result instanceof Future<?> future) {
      gate.futures.watch(future, this);
    } else {
      settle(Outcome.success(JavaValues.summary(result)));
    }
  }

  public void threw(Throwable thrown) {
    settle(failure(thrown));
  }

  public void settle(Outcome outcome) {
    if (recorder != null && settled.compareAndSet(false, true)) {
      try {
        record(recorder, outcome);
      } catch (RuntimeException e) {
        gate.notices.warnOnce("outcome", "an outcome could not be recorded: " + e);
      }
    }
  }

  /** Redacting copies a result, and that must not cost the application the result itself. */
  private static void record(Consumer<Outcome> recorder, Outcome outcome) {
    try {
      recorder.accept(outcome);
    } catch (OutOfMemoryError e) {
      recorder.accept(
          new Outcome(outcome.status(), "(too large to redact in this heap)", outcome.commit()));
    }
  }

  /** A failure that names the exception behind the JDK's wrappers. */
  public static Outcome failure(Throwable thrown) {
    boolean wrapper =
        thrown instanceof CompletionException
            || thrown instanceof ExecutionException
            || thrown instanceof InvocationTargetException;
    return wrapper && thrown.getCause() != null
        ? failure(thrown.getCause())
        : Outcome.failure(thrown.toString());
  }

  private void completed(@Nullable Object result, @Nullable Throwable thrown) {
    if (thrown == null) {
      returned(result);
    } else {
      threw(thrown);
    }
  }
}
