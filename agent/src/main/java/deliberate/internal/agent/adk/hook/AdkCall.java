package deliberate.internal.agent.adk.hook;

import com.google.adk.tools.ToolContext;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.run.CallScope;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What one hook of a call leaves for the next. They share its context, whatever their threads. */
final class AdkCall {
  private static final WeakIdentityMap<ToolContext, AdkCall> BY_CONTEXT = new WeakIdentityMap<>();

  /** Taken out of the arguments, and not yet brought to the gate. */
  final AtomicReference<@Nullable Deliberation> deliberation = new AtomicReference<>();

  /** The innermost layer that has been admitted, while it runs. */
  volatile @Nullable CallScope running;

  volatile boolean metGate;

  static AdkCall of(@Nullable ToolContext context) {
    AdkCall call = BY_CONTEXT.get(context);
    if (call == null) {
      call = new AdkCall();
      if (context != null) {
        BY_CONTEXT.put(context, call);
      }
    }
    return call;
  }
}
