package deliberate.internal.agent.embabel.hook;

import static deliberate.internal.agent.embabel.hook.EmbabelObjects.find;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.get;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.id;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.text;

import deliberate.api.Refusal;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.call.Call;
import deliberate.internal.call.ToolResult;
import deliberate.internal.run.CallScope;
import java.lang.reflect.Field;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The dispatcher: the loop, sequential or parallel, is about to call a tool. */
public record EmbabelDispatchHook(AdapterServices services) implements Hook {
  /** The model's calls that were refused. */
  private static final WeakIdentityMap<Object, Boolean> REFUSED = new WeakIdentityMap<>();

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    Object tool = Objects.requireNonNull(hooked.args()[0]);
    Object asked = Objects.requireNonNull(hooked.args()[1]);
    CallScope scope = EmbabelLoopHook.scope(services);
    if (EmbabelDecisionTool.isOurs(tool)) {
      hooked.skip(EmbabelResults.shown(EmbabelDecisionTool.answer(services, asked, scope)));
      return;
    }
    var call = new EmbabelCall(services, tool, text(asked, "getArguments"));
    Refusal refusal =
        call.pass(hooked, Call::inHookedLoop, id(asked, "getId"), scope, new Shown(call));
    if (refusal != null) {
      REFUSED.put(asked, true);
      hooked.skip(EmbabelResults.shown(EmbabelResults.error(refusal.message())));
      return;
    }
    hooked.args()[1] =
        asked
            .getClass()
            .getConstructor(String.class, String.class, String.class)
            .newInstance(text(asked, "getId"), text(asked, "getName"), call.input());
  }

  /** A result beside the text that the model is shown. */
  private static final class Shown extends EmbabelResults {
    Shown(EmbabelCall call) {
      super(call);
    }

    @Override
    public ToolResult read(@Nullable Object pair) throws ReflectiveOperationException {
      return super.read(get(pair, "getFirst"));
    }

    @Override
    public Object write(ToolResult replacement, @Nullable Object pair)
        throws ReflectiveOperationException {
      return shown(super.write(replacement, find(pair, "getFirst")));
    }
  }

  /** A refusal is for the model, even if the tool's results go straight to the application. */
  public record ReturnDirect(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) throws ReflectiveOperationException {
      Object asked = hooked.args()[0];
      Object state = Objects.requireNonNull(hooked.args()[1]);
      Field content = PrivateMembers.field(state.getClass(), "returnDirectContent");
      Object before = content.get(state);
      hooked.observeResult(
          Boolean.class,
          goesOn -> {
            if (REFUSED.get(asked) != null) {
              content.set(state, before);
            }
          });
    }
  }
}
