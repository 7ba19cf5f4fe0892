package deliberate.internal.agent.springai.hook;

import deliberate.api.Registration;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.Join;
import deliberate.internal.engine.Engine;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.Passage;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;

/**
 * The tool seam on Spring's own callbacks, for a call that comes through a decorator, another
 * manager or a hand-written loop.
 */
public final class Callback implements Hook {
  private static final ThreadLocal<@Nullable ToolCallback> JUDGED = new ThreadLocal<>();

  private final Engine engine;
  private final ToolSeam seam;

  public Callback(Engine engine) throws ReflectiveOperationException {
    this.engine = engine;
    this.seam = new ToolSeam(engine);
  }

  /** Spares a call that has just been judged by this callback's own types a second reading. */
  static Registration passOnce(ToolCallback callback) {
    JUDGED.set(DeclaredTypes.knows(callback) ? callback : null);
    return JUDGED::remove;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void enter(Join join) {
    ToolCallback callback = (ToolCallback) join.self();
    if (JUDGED.get() == callback) {
      JUDGED.remove();
      return;
    }
    ToolSeam.Entry entry = seam.entering(callback, (String) join.args()[0], Dialogue.scope(engine));
    if (entry.admission() instanceof Admission.Refused refused) {
      join.skip(refused.refusal().message());
      return;
    }
    Passage passage = (Passage) entry.admission();
    join.args()[0] = entry.input();
    join.hold(passage.enter());
    join.onThrow(thrown -> ToolSeam.threw(passage, thrown));
    join.onReturn(
        result -> {
          ToolSeam.returned(passage, (String) result);
          return result;
        });
  }
}
