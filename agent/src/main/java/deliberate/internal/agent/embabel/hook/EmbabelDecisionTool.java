package deliberate.internal.agent.embabel.hook;

import static deliberate.internal.agent.embabel.hook.EmbabelObjects.SOURCE;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.list;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.text;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.type;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.DeliberationPrompts;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.AnnouncedCalls;
import deliberate.internal.run.CallScope;
import java.lang.reflect.Proxy;
import java.util.List;

/** Has the loop find {@code record_decision}, for which the application has no tool. */
public record EmbabelDecisionTool(AdapterServices services) implements Hook {
  /** By the model's call. */
  private static final WeakIdentityMap<Object, AnnouncedCalls.Reply> REPLIES =
      new WeakIdentityMap<>();

  private static final WeakIdentityMap<Object, Boolean> OURS = new WeakIdentityMap<>();

  @Override
  public void enter(HookedCall hooked) {
    if (services.capture().isOurTool(hooked.get(String.class))) {
      hooked.onReturn(found -> found == null ? create() : found);
    }
  }

  static boolean isOurs(Object tool) {
    return OURS.get(tool) != null;
  }

  /** Records the deliberation, unless that has been done, and gives the tool's result. */
  static Object answer(AdapterServices services, Object asked, CallScope scope)
      throws ReflectiveOperationException {
    AnnouncedCalls.Reply reply = REPLIES.get(asked);
    if (reply == null) {
      SentArguments sent = services.capture().read(text(asked, "getArguments"));
      reply = services.announcements().recordDecision(SOURCE, sent, scope);
      REPLIES.put(asked, reply);
    }
    return reply.isError()
        ? EmbabelResults.error(reply.text())
        : EmbabelResults.success(reply.text());
  }

  /** The dispatcher's hook answers for it, so its handler is never called. */
  private static Object create() throws ReflectiveOperationException {
    Class<?> handler = type("agent.api.tool.Tool$Handler");
    Object unused =
        Proxy.newProxyInstance(
            handler.getClassLoader(), new Class<?>[] {handler}, (proxy, method, args) -> null);
    Object tool =
        type("agent.api.tool.Tool")
            .getMethod("create", String.class, String.class, handler)
            .invoke(null, Capture.TOOL, DeliberationPrompts.TOOL_DESCRIPTION, unused);
    OURS.put(tool, true);
    return tool;
  }

  /** Records an answer's deliberations before its calls start side by side. */
  public record First(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) throws ReflectiveOperationException {
      for (Object asked : hooked.get(List.class)) {
        String tool = text(asked, "getName");
        if (services.capture().isOurTool(tool)
            && !EmbabelMissingToolHook.has(list(hooked.args()[1], "getAvailableTools"), tool)) {
          answer(services, asked, EmbabelLoopHook.scope(services));
        }
      }
    }
  }
}
