package deliberate.internal.agent.adk.hook;

import com.google.adk.tools.BaseTool;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import io.reactivex.rxjava3.core.Maybe;
import java.util.Map;

/** ADK is about to run a model's call, with the arguments that its callbacks have left. */
public record AdkDispatchHook(AdapterServices services) implements Hook {

  @Override
  @SuppressWarnings("unchecked")
  public void enter(HookedCall hooked) throws IllegalAccessException {
    BaseTool tool = hooked.get(BaseTool.class);
    if (!AdkAdapter.isGuarded(tool)) {
      return;
    }
    boolean typed = AdkArguments.isPlainFunction(tool);
    AdkAdapter adapter = new AdkAdapter(services, hooked, tool, typed);
    if (typed && adapter.stopsForConfirmation()) {
      // The tool's own hook comes next, and notes it.
      return;
    }
    Admission admission = adapter.enter();
    if (admission instanceof Admission.Refused refused) {
      hooked.skip(Maybe.just(AdkResults.error(refused.refusal().message())));
      return;
    }
    AdmittedCall admitted = admission.orThrow();
    admitted.willInvoke(adapter.callee(), typed);
    adapter.run(
        admitted,
        work -> {
          var result = (Maybe<Map<String, Object>>) work;
          return adapter.follow(admitted, result.toSingle()).toMaybe();
        });
  }
}
