package deliberate.internal.agent.weave;

import deliberate.api.Registration;
import deliberate.internal.agent.bridge.Bridge;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.gate.CoverageException;
import deliberate.internal.notice.Notices;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One call of a woven method, as its hook sees it. */
public final class HookedCall extends Bridge.Frame {
  /** Takes a method's result and gives the one to return. */
  public interface OnReturn {
    @Nullable Object apply(@Nullable Object result) throws Exception;
  }

  /** Looks at a method's result. */
  public interface ResultObserver<T> {
    void accept(T result) throws Exception;
  }

  private record Admitted(AdmittedCall call, ResultFormat format) {}

  private final Class<?> owner;
  private final @Nullable Object self;
  private final @Nullable Object[] args;
  private final Notices notices;
  private @Nullable OnReturn onReturn;
  private @Nullable Consumer<Throwable> onThrow;
  private @Nullable Registration held;
  private @Nullable Throwable raised;
  private @Nullable Admitted admitted;
  private @Nullable UnaryOperator<Object> follow;

  HookedCall(Class<?> owner, @Nullable Object self, @Nullable Object[] args, Notices notices) {
    this.owner = owner;
    this.self = self;
    this.args = args;
    this.notices = notices;
  }

  /** The class that declares the method. */
  public Class<?> owner() {
    return owner;
  }

  /** The receiver; for a static method, the class. */
  public Object self() {
    return self == null ? owner : self;
  }

  /** The value of one of the receiver's private fields. */
  public Object field(String name) throws ReflectiveOperationException {
    return PrivateMembers.field(owner, name).get(self());
  }

  /** The arguments. The method receives what is stored here. */
  public @Nullable Object[] args() {
    return args;
  }

  /** The first argument of this type, if there is one that is not null. */
  public <T> @Nullable T find(Class<T> type) {
    for (Object arg : args) {
      if (type.isInstance(arg)) {
        return type.cast(arg);
      }
    }
    return null;
  }

  /** The first argument of this type, which the hook point is known to have. */
  public <T> T get(Class<T> type) {
    T arg = find(type);
    if (arg == null) {
      throw new IllegalStateException(owner.getName() + " was not given a " + type.getSimpleName());
    }
    return arg;
  }

  /** Hands the method another value in place of the first argument that is {@code old}. */
  @SuppressWarnings("ReferenceEquality")
  public void replace(Object old, Object replacement) {
    for (int i = 0; i < args.length; i++) {
      if (args[i] == old) {
        args[i] = replacement;
        return;
      }
    }
  }

  /** Makes the method return this without running. */
  public void skip(@Nullable Object value) {
    skipped = true;
    result = value;
  }

  /** Makes the method throw this without running. */
  public void raise(Throwable refusal) {
    raised = refusal;
  }

  /** If the callback fails, that is a warning and the method's own result stands. */
  public void onReturn(OnReturn callback) {
    onReturn = callback;
  }

  /** The same, for a hook that changes nothing. It is told only of a result of this type. */
  public <T> void observeResult(Class<T> type, ResultObserver<T> observer) {
    onReturn(
        value -> {
          if (type.isInstance(value)) {
            observer.accept(type.cast(value));
          }
          return value;
        });
  }

  public void onThrow(Consumer<Throwable> callback) {
    onThrow = callback;
  }

  /** Closes this when the method ends, before any callback. */
  public void closeAtEnd(Registration registration) {
    Registration earlier = held;
    held =
        earlier == null
            ? registration
            : () -> {
              registration.close();
              earlier.close();
            };
  }

  /** Runs the method as this call's tool: what it returns or throws goes back through the gate. */
  public void runAs(AdmittedCall call, ResultFormat format) {
    admitted = new Admitted(call, format);
    closeAtEnd(call.enter());
  }

  /**
   * The same for a method that returns work still to be done. {@code follow} is given that work,
   * and must take its result through the gate.
   */
  public void startAs(AdmittedCall call, ResultFormat format, UnaryOperator<Object> follow) {
    runAs(call, format);
    this.follow = follow;
  }

  @Nullable Throwable raised() {
    return raised;
  }

  @Override
  public @Nullable Object returned(@Nullable Object value) {
    release();
    if (admitted != null) {
      // Outside the catch: a result that could not be replaced must not go back as it was.
      return follow != null && value != null
          ? follow.apply(value)
          : admitted.call().returned(value, admitted.format());
    }
    try {
      return onReturn == null ? value : onReturn.apply(value);
    } catch (CoverageException required) {
      throw required;
    } catch (Exception | LinkageError fault) {
      warn(fault);
      return value;
    }
  }

  @Override
  public Throwable threw(Throwable thrown) {
    release();
    try {
      if (onThrow != null) {
        onThrow.accept(thrown);
      }
    } catch (RuntimeException | LinkageError fault) {
      warn(fault);
    }
    return admitted == null ? thrown : admitted.call().threw(thrown, admitted.format());
  }

  void release() {
    if (held != null) {
      held.close();
    }
  }

  void warn(Throwable fault) {
    notices.warnOnce(
        "hook " + owner.getName(), "the hook on " + owner.getName() + " failed: " + fault);
  }
}
