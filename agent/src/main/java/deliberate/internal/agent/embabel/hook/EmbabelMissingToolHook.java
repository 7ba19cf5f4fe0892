package deliberate.internal.agent.embabel.hook;

import static deliberate.internal.agent.embabel.hook.EmbabelObjects.SOURCE;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.id;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.text;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.toolName;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.Call;
import deliberate.internal.capture.SentArguments;
import java.util.List;

/** Records a call of a tool that the application does not have, which the loop answers itself. */
public record EmbabelMissingToolHook(AdapterServices services) implements Hook {
  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    Object asked = hooked.args()[0];
    String tool = text(asked, "getName");
    // The parallel loop has yet to look for it.
    List<?> offered = hooked.find(List.class);
    if ((offered == null || !has(offered, tool)) && !services.capture().isOurTool(tool)) {
      SentArguments sent = services.capture().read(text(asked, "getArguments"));
      Call call = Call.of(SOURCE, tool, id(asked, "getId"), sent);
      services.announcements().missing(call, EmbabelLoopHook.scope(services));
    }
  }

  static boolean has(List<?> tools, String name) throws ReflectiveOperationException {
    for (Object tool : tools) {
      if (toolName(tool).equals(name)) {
        return true;
      }
    }
    return false;
  }
}
