package deliberate.internal.agent.anthropic.hook;

import com.anthropic.helpers.BetaToolRunner;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import java.util.UUID;

/** Makes one conversation of the runners that the application starts from one message thread. */
public final class MessageThreadHook implements Hook {
  private final WeakIdentityMap<Object, String> ids = new WeakIdentityMap<>();

  public MessageThreadHook(AdapterServices unused) {}

  @Override
  public void enter(HookedCall hooked) {
    String id = idOf(hooked.get(Object.class));
    hooked.observeResult(BetaToolRunner.class, runner -> RunnerRuns.setConversation(runner, id));
  }

  private synchronized String idOf(Object thread) {
    String id = ids.get(thread);
    if (id == null) {
      id = "thread-" + UUID.randomUUID();
      ids.put(thread, id);
    }
    return id;
  }
}
