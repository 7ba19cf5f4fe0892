package deliberate.internal.agent.springai.hook;

import deliberate.api.Registration;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.gate.Admission;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;

/**
 * The tool hook on Spring's own callbacks, for a call that comes through a decorator, another
 * manager or a hand-written loop.
 */
public final class ToolCallbackHook implements Hook {
  private static final ThreadLocal<@Nullable ToolCallback> JUDGED = new ThreadLocal<>();

  private final AdapterServices services;
  private final SpringAiAdapter adapter;

  public ToolCallbackHook(AdapterServices services) throws ReflectiveOperationException {
    this.services = services;
    this.adapter = new SpringAiAdapter(services);
  }

  /** Spares a call that has just been judged by this callback's own types a second reading. */
  static Registration passOnce(ToolCallback callback) {
    JUDGED.set(SpringAiArguments.knows(callback) ? callback : null);
    return JUDGED::remove;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void enter(HookedCall hooked) {
    ToolCallback callback = (ToolCallback) hooked.self();
    if (JUDGED.get() == callback) {
      JUDGED.remove();
      return;
    }
    SpringAiAdapter.Entry entry =
        adapter.entering(callback, (String) hooked.args()[0], ChatInvocations.scope(services));
    if (entry.admission() instanceof Admission.Refused refused) {
      hooked.skip(refused.refusal().message());
      return;
    }

    hooked.args()[0] = entry.input();
    hooked.runAs(entry.admission().orThrow(), SpringAiResults.FORMAT);
  }
}
