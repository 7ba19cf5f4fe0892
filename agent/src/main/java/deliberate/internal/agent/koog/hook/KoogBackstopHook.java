package deliberate.internal.agent.koog.hook;

import ai.koog.agents.core.tools.ToolBase;
import ai.koog.agents.core.tools.ToolException;
import ai.koog.serialization.JSONSerializer;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.Call;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.value.JavaCopier;
import deliberate.internal.value.JavaValues;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Set;
import java.util.stream.IntStream;
import kotlin.coroutines.Continuation;
import org.jspecify.annotations.Nullable;

/**
 * The {@code execute} of any tool, for a call that has gone round the dispatcher, or whose
 * arguments a subclass has changed.
 */
public record KoogBackstopHook(AdapterServices services) implements Hook {
  /** These only pass a call on to the tool's own method, or hand back a subtask's result. */
  private static final Set<String> NOT_TOOLS =
      Set.of(
          "ai.koog.agents.core.tools.Tool",
          "ai.koog.agents.core.agent.tools.AgentContextAwareTool",
          "ai.koog.agents.ext.agent.FinishTool");

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    @Nullable Object[] args = hooked.args();
    if (!(hooked.self() instanceof ToolBase<?, ?> tool)
        || args.length < 2
        || !(args[args.length - 1] instanceof Continuation)
        || NOT_TOOLS.contains(hooked.owner().getName())) {
      return;
    }
    KoogScope from = KoogScope.of(services.scopes(), hooked);
    if (!Suspensions.isNewCall(hooked)) {
      return;
    }
    JSONSerializer serializer = from.session() == null ? null : from.session().serializer();
    var types = new KoogArguments(tool, serializer);
    SentArguments given = types.given(args[0]);
    boolean isRunning = from.tool() == tool;
    if (isRunning && from.keepsArguments(given.arguments())) {
      return;
    }
    MethodHandle execute = entered(hooked).bindTo(tool);
    @Nullable Object[] again = args.clone();
    Call call =
        Call.of(KoogAdapter.SOURCE, tool.getName(), null, given)
            .declaring(types.declared())
            .atLayer(hooked.owner(), isRunning ? KoogAdapter.INHERITED : null)
            .restorable(
                restored -> {
                  again[0] = JavaCopier.copyAs(args[0], restored.recorded());
                  SentArguments received = types.given(again[0]);
                  if (!JavaValues.same(received.recorded(), restored.recorded())) {
                    throw new InstantiationException("its fields have other names");
                  }
                  return received.arguments();
                });
    Suspensions.Body run =
        inner -> {
          // This hook will find the tool in the scope, and let the call by.
          again[again.length - 1] = inner;
          return execute.invokeWithArguments(again);
        };
    Suspensions.instead(
        hooked,
        caller ->
            new KoogAdapter(services)
                .pass(
                    call,
                    tool,
                    from,
                    admitted -> run,
                    AdmittedCall::javaFormat,
                    message ->
                        unused -> {
                          throw new ToolException.ValidationFailure(message);
                        },
                    caller));
  }

  /** The very method that was entered, whatever overrides it. */
  private static MethodHandle entered(HookedCall hooked) throws ReflectiveOperationException {
    Class<?> owner = hooked.owner();
    for (Method method : owner.getDeclaredMethods()) {
      if (method.getName().equals("execute")
          && !method.isBridge()
          && takes(method, hooked.args())) {
        return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
            .unreflectSpecial(method, owner);
      }
    }
    throw new NoSuchMethodException(owner.getName() + ".execute");
  }

  private static boolean takes(Method method, @Nullable Object[] args) {
    MethodType type = MethodType.methodType(void.class, method.getParameterTypes()).wrap();
    return type.parameterCount() == args.length
        && IntStream.range(0, args.length)
            .allMatch(i -> args[i] == null || type.parameterType(i).isInstance(args[i]));
  }
}
