package deliberate.internal.agent.adk.hook;

import com.google.adk.agents.InvocationContext;
import com.google.adk.agents.LiveRequestQueue;
import com.google.genai.types.Content;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.run.CallScope;
import org.jspecify.annotations.Nullable;

/** Notes who gave a runner its message, since the agent may start later and on another thread. */
public record AdkRunnerHook(AdapterServices services) implements Hook {
  /** By a message, by the context that it was delivered in, or by a live session's queue. */
  private static final WeakIdentityMap<Object, CallScope> ASKERS = new WeakIdentityMap<>();

  @Override
  public void enter(HookedCall hooked) {
    Content message = hooked.find(Content.class);
    if (message != null) {
      // The application may send one object for many users.
      Content own = message.toBuilder().build();
      ASKERS.put(own, services.scopes().here(hooked.owner()));
      hooked.replace(message, own);
    }
  }

  /** Null if no runner began this invocation. */
  static @Nullable CallScope asker(InvocationContext context) {
    CallScope asker = ASKERS.get(context.callbackContextData());
    return asker != null ? asker : ASKERS.get(context.liveRequestQueue().orElse(null));
  }

  /** The message has its context, and no plugin has replaced it yet. */
  public record Delivery(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      CallScope asker = ASKERS.get(hooked.find(Content.class));
      if (asker != null) {
        ASKERS.put(hooked.get(InvocationContext.class).callbackContextData(), asker);
      }
    }
  }

  /** A live session has a queue in place of a message. */
  public record Live(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      LiveRequestQueue queue = hooked.find(LiveRequestQueue.class);
      if (queue != null) {
        ASKERS.put(queue, services.scopes().here(hooked.owner()));
      }
    }
  }
}
