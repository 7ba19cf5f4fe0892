package deliberate.internal.agent.springai.hook;

import deliberate.api.Registration;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.gate.Admission;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;

/**
 * The backstop on every callback, for a call that comes through a decorator, another manager or a
 * hand-written loop.
 */
public final class ToolCallbackHook implements Hook {
  private static final ThreadLocal<@Nullable Judged> JUDGED = new ThreadLocal<>();

  /**
   * A call that has passed the gate. It may go once through each of its callback's {@code call}
   * methods, since they hand on to one another and to a superclass's.
   */
  private record Judged(ToolCallback callback, @Nullable String input, Set<Object> entered) {}

  private final AdapterServices services;
  private final SpringAiAdapter adapter;

  public ToolCallbackHook(AdapterServices services) throws ReflectiveOperationException {
    this.services = services;
    this.adapter = new SpringAiAdapter(services);
  }

  /** Says that the gate has judged this input for this callback. */
  static Registration judged(ToolCallback callback, @Nullable String input) {
    Judged outer = JUDGED.get();
    JUDGED.set(new Judged(callback, input, new HashSet<>()));
    return () -> JUDGED.set(outer);
  }

  @Override
  public void enter(HookedCall hooked) {
    ToolCallback callback = (ToolCallback) hooked.self();
    String input = (String) hooked.args()[0];
    if (handsOn(hooked, input)) {
      return;
    }
    SpringAiAdapter.Entry entry =
        adapter.entering(callback, input, ChatInvocations.scope(services));
    if (entry.admission() instanceof Admission.Refused refused) {
      hooked.skip(SpringAiResults.of(refused.refusal().message()));
      return;
    }
    hooked.args()[0] = entry.input();
    hooked.runAs(entry.admission().orThrow(), SpringAiResults.FORMAT);
    hooked.closeAtEnd(judged(callback, entry.input()));
    handsOn(hooked, entry.input());
  }

  /** Whether this is the judged call, entering a method that it has not yet been through. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean handsOn(HookedCall hooked, @Nullable String input) {
    Judged judged = JUDGED.get();
    return judged != null
        && judged.callback() == hooked.self()
        && Objects.equals(judged.input(), input)
        && judged.entered().add(List.of(hooked.owner(), hooked.args().length));
  }
}
