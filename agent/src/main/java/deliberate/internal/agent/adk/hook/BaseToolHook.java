package deliberate.internal.agent.adk.hook;

import com.google.adk.tools.BaseTool;
import com.google.adk.tools.FunctionTool;
import deliberate.api.CallRefusedException;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import io.reactivex.rxjava3.core.Single;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The backstop on every tool, for a call from a decorator, a callback or a hand-written loop. */
public record BaseToolHook(AdapterServices services) implements Hook {
  private static final ThreadLocal<@Nullable Throwable> CAUGHT = new ThreadLocal<>();

  @Override
  @SuppressWarnings("unchecked")
  public void enter(HookedCall hooked) throws IllegalAccessException {
    BaseTool tool = (BaseTool) hooked.self();
    if (!AdkAdapter.isGuarded(tool)) {
      return;
    }
    boolean typed = hooked.owner() == FunctionTool.class;
    AdkAdapter adapter = new AdkAdapter(services, hooked, tool, typed);
    if (typed && adapter.stopsForConfirmation()) {
      adapter.notRun();
      return;
    }
    Admission admission = adapter.enter();
    if (admission instanceof Admission.Refused refused) {
      hooked.skip(Single.just(AdkResults.error(refused.refusal().message())));
      return;
    }
    AdmittedCall admitted = admission.orThrow();
    admitted.willInvoke(typed ? ((FunctionTool) tool).func().getName() : adapter.callee(), typed);
    CAUGHT.remove();
    adapter.run(
        admitted, work -> adapter.follow(admitted, withCause((Single<Map<String, Object>>) work)));
  }

  /** A {@code FunctionTool} catches what its method throws, and tells nobody what it was. */
  private static Single<Map<String, Object>> withCause(Single<Map<String, Object>> work) {
    Throwable caught = CAUGHT.get();
    CAUGHT.remove();
    if (caught == null) {
      return work;
    }
    Throwable cause = caught.getCause();
    return cause != null && isRefusal(cause.getClass())
        ? Single.just(AdkResults.error(String.valueOf(cause.getMessage())))
        : work.doOnSuccess(answer -> AdkResults.hides(answer, caught));
  }

  /** By name, since a guard on the method throws the application's copy of the class. */
  private static boolean isRefusal(Class<?> type) {
    return type.getSuperclass().getName().equals(CallRefusedException.class.getName());
  }

  /** The call of a {@code FunctionTool}'s method, inside its {@code runAsync}. */
  public record Failure(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      hooked.onThrow(CAUGHT::set);
    }
  }
}
