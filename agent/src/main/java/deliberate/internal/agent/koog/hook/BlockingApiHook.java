package deliberate.internal.agent.koog.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import kotlin.coroutines.CoroutineContext;

/**
 * Every blocking method of Koog's Java API starts a new coroutine, usually on another thread. This
 * gives it the scope of the thread that called, with the user whom that thread works for.
 */
public record BlockingApiHook(AdapterServices services) implements Hook {
  @Override
  public void enter(HookedCall hooked) {
    CoroutineContext context = hooked.get(CoroutineContext.class);
    hooked.replace(context, context.plus(KoogScope.here(services.scopes())));
  }
}
