package deliberate.internal.agent.springai.hook;

import deliberate.api.Registration;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.capture.Capture;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps {@code record_decision} from using up Spring AI 2.0's caps on the calls of one turn. It is
 * counted apart, against the cap on the total, so a model that calls nothing else still stops.
 */
public record ToolCallLimitHook(AdapterServices services) implements Hook {
  /** The manager's own count of each tool's calls, which it keeps up to date. */
  private static final ThreadLocal<@Nullable Map<?, ?>> COUNTS = new ThreadLocal<>();

  /** The arguments are the tool, its count, and the count of all calls. */
  @Override
  public void enter(HookedCall hooked) {
    Map<?, ?> counts = COUNTS.get();
    if (counts != null && counts.get(Capture.TOOL) instanceof Integer decisions) {
      @Nullable Object[] args = hooked.args();
      if (services.capture().isOurTool(String.valueOf(args[0]))) {
        args[1] = 0;
        args[2] = decisions;
      } else {
        args[2] = (Integer) Objects.requireNonNull(args[2]) - decisions;
      }
    }
  }

  /** Begins one batch of calls. A tool may run a batch of its own on the same thread. */
  static Registration batch() {
    Map<?, ?> outer = COUNTS.get();
    return () -> COUNTS.set(outer);
  }

  /** Sees the counts being made. */
  public record Counting(AdapterServices services) implements Hook {

    @Override
    public void enter(HookedCall hooked) {
      if (services.capture().isOurTool(Capture.TOOL)) {
        hooked.observeResult(Map.class, COUNTS::set);
      }
    }
  }
}
