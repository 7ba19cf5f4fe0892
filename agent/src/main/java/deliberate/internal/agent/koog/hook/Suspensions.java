package deliberate.internal.agent.koog.hook;

import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import java.lang.reflect.Field;
import java.util.Objects;
import java.util.function.UnaryOperator;
import kotlin.Result;
import kotlin.coroutines.Continuation;
import kotlin.coroutines.CoroutineContext;
import kotlin.coroutines.intrinsics.IntrinsicsKt;
import kotlin.coroutines.jvm.internal.ContinuationImpl;
import kotlinx.coroutines.BuildersKt;
import kotlinx.coroutines.Job;
import org.jspecify.annotations.Nullable;

/**
 * Calls Kotlin's suspending functions from Java. Such a function takes its caller as a last
 * argument, a {@link Continuation}. It either returns its result, or returns a marker and later
 * hands the result to that continuation.
 */
final class Suspensions {
  /** Code that may suspend. */
  interface Body {
    @Nullable Object run(Continuation<Object> caller) throws Throwable;
  }

  /** What follows a body, given its value or its error. It may suspend too. */
  interface Next {
    @Nullable Object run(
        @Nullable Object value, @Nullable Throwable error, Continuation<Object> caller)
        throws Throwable;
  }

  private static final Next NOTHING = (value, error, caller) -> result(value, error);

  private Suspensions() {}

  /** The continuation of a hooked function. */
  @SuppressWarnings("unchecked")
  static Continuation<Object> caller(HookedCall hooked) {
    return (Continuation<Object>) Objects.requireNonNull(hooked.args()[hooked.args().length - 1]);
  }

  /** Runs this in place of the hooked function. To call that function, it uses {@link #again}. */
  static void instead(HookedCall hooked, Body body) {
    try {
      hooked.skip(body.run(caller(hooked)));
    } catch (Throwable thrown) {
      hooked.raise(thrown);
    }
  }

  /** The continuation with which a hook calls its own function. */
  static Continuation<Object> again(Continuation<Object> caller) {
    Frame frame = new Frame(caller, caller.getContext(), NOTHING);
    frame.fromHook = true;
    return frame;
  }

  /**
   * Whether the function is being called afresh. It is also entered by {@link #again}, and by
   * Kotlin after each suspension, with null in place of its arguments.
   */
  static boolean isNewCall(HookedCall hooked) {
    if (caller(hooked) instanceof Frame frame && frame.fromHook) {
      // The function may hand this continuation on to another hooked one.
      frame.fromHook = false;
      return false;
    }
    return hooked.args()[0] != null || !isResuming(caller(hooked));
  }

  /** Kotlin sets the sign bit of the state's label just before it enters the function again. */
  private static boolean isResuming(Continuation<Object> state) {
    Field label = PrivateMembers.optionalField(state.getClass(), "label");
    try {
      return label != null && label.getInt(state) < 0;
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Runs {@code first} and then {@code next}, whether or not it suspends in between. */
  static @Nullable Object then(Body first, Next next, Continuation<Object> caller)
      throws Throwable {
    Object value;
    try {
      value = first.run(new Frame(caller, caller.getContext(), next));
    } catch (Throwable thrown) {
      return next.run(null, thrown, caller);
    }
    return isSuspended(value) ? value : next.run(value, null, caller);
  }

  /** Kotlin's {@code withContext}, except that it does not wait for what the body launches. */
  static @Nullable Object within(CoroutineContext added, Body body, Continuation<Object> caller) {
    Job job = caller.getContext().get(Job.Key);
    return BuildersKt.withContext(
        added,
        (unused, inner) -> {
          CoroutineContext context = inner.getContext();
          var frame = new Frame(inner, job == null ? context : context.plus(job), NOTHING);
          return unchecked(body, frame);
        },
        caller);
  }

  /** Changes what the hooked function gives, now or later. If that fails, its own value stands. */
  static void onResult(HookedCall hooked, UnaryOperator<Object> change) {
    Continuation<Object> caller = caller(hooked);
    Next next = (value, error, unused) -> value == null ? result(null, error) : change.apply(value);
    hooked.replace(caller, new Frame(caller, caller.getContext(), next));
    hooked.onReturn(value -> value == null || isSuspended(value) ? value : change.apply(value));
  }

  static @Nullable Object result(@Nullable Object value, @Nullable Throwable error)
      throws Throwable {
    if (error != null) {
      throw error;
    }
    return value;
  }

  /** Kotlin has no checked exceptions, so its callers take any. */
  @SuppressWarnings("unchecked")
  static <E extends Throwable> @Nullable Object unchecked(Body body, Continuation<Object> caller)
      throws E {
    try {
      return body.run(caller);
    } catch (Throwable thrown) {
      throw (E) thrown;
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isSuspended(@Nullable Object value) {
    return value == IntrinsicsKt.getCOROUTINE_SUSPENDED();
  }

  /** It extends the class that compiled Kotlin does, so that it resumes on its own dispatcher. */
  private static final class Frame extends ContinuationImpl {
    private final Continuation<Object> caller;
    private final Next next;
    private boolean fromHook;

    Frame(Continuation<Object> caller, CoroutineContext context, Next next) {
      super(caller, context);
      this.caller = caller;
      this.next = next;
    }

    @Override
    protected @Nullable Object invokeSuspend(@Nullable Object result) {
      Throwable error = result instanceof Result.Failure failed ? failed.exception : null;
      return unchecked(then -> next.run(error == null ? result : null, error, then), caller);
    }
  }
}
