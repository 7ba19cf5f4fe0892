package deliberate.internal.agent.springai.hook;

import deliberate.api.Registration;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.engine.Engine;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;

/**
 * The tool seam on Spring's own callbacks, for a call that comes through a decorator, another
 * manager or a hand-written loop.
 */
public final class ToolCallbackHook implements Hook {
  private static final ThreadLocal<@Nullable ToolCallback> JUDGED = new ThreadLocal<>();

  private final Engine engine;
  private final SpringAiAdapter seam;

  public ToolCallbackHook(Engine engine) throws ReflectiveOperationException {
    this.engine = engine;
    this.seam = new SpringAiAdapter(engine);
  }

  /** Spares a call that has just been judged by this callback's own types a second reading. */
  static Registration passOnce(ToolCallback callback) {
    JUDGED.set(SpringAiArguments.knows(callback) ? callback : null);
    return JUDGED::remove;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void enter(HookedCall join) {
    ToolCallback callback = (ToolCallback) join.self();
    if (JUDGED.get() == callback) {
      JUDGED.remove();
      return;
    }
    SpringAiAdapter.Entry entry =
        seam.entering(callback, (String) join.args()[0], ChatInvocations.scope(engine));
    if (entry.admission() instanceof Admission.Refused refused) {
      join.skip(refused.refusal().message());
      return;
    }
    AdmittedCall passage = (AdmittedCall) entry.admission();
    join.args()[0] = entry.input();
    join.hold(passage.enter());
    join.onThrow(thrown -> SpringAiAdapter.threw(passage, thrown));
    join.onReturn(
        result -> {
          SpringAiAdapter.returned(passage, (String) result);
          return result;
        });
  }
}
