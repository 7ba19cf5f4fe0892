package deliberate.internal.agent.weave;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import deliberate.internal.agent.bridge.Bridge;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/**
 * The code that Byte Buddy copies into every woven method; assigning to a parameter here changes
 * that method's own value. It suppresses nothing, so a method whose hook throws does not run.
 *
 * <p>A value is stored back only if the hook changed it. Storing casts it, and a proxy may have no
 * access to the types in its own signature.
 */
@SuppressWarnings({"UnusedVariable", "ReferenceEquality"})
final class HookAdvice {
  /** Marks the parameter that receives the method's number in {@link WovenMethods}. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface MethodNumber {}

  private HookAdvice() {}

  /** Returns whether to skip the method's own code. */
  @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
  static boolean enter(
      @Advice.Origin Class<?> owner,
      @MethodNumber int number,
      @Advice.This(optional = true) @Nullable Object self,
      @Advice.AllArguments(readOnly = false, typing = DYNAMIC) @Nullable Object[] arguments,
      @Advice.Local("frame") Bridge.Frame frame)
      throws Throwable {
    // Each read of the parameter makes a new array.
    @Nullable Object[] given = arguments;
    frame = Bridge.enter(owner, number, self, given);
    if (frame.argumentsChanged) {
      arguments = given;
    }
    return frame.skipped;
  }

  @Advice.OnMethodExit(onThrowable = Throwable.class)
  static void exit(
      @Advice.Local("frame") Bridge.Frame frame,
      @Advice.Return(readOnly = false, typing = DYNAMIC) @Nullable Object result,
      @Advice.Thrown(readOnly = false) @Nullable Throwable thrown) {
    if (thrown != null) {
      thrown = frame.threw(thrown);
    } else {
      Object own = result;
      Object wanted = frame.skipped ? frame.result : frame.returned(own);
      if (wanted != own) {
        result = wanted;
      }
    }
  }
}
