package deliberate.internal.console;

import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.Tab;
import deliberate.internal.console.runs.RunWatcher;
import deliberate.internal.halt.HaltControl;
import deliberate.internal.halt.HaltSwitch.Halt;
import deliberate.internal.halt.NarrowHalt;
import deliberate.internal.store.StoreException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What every page shows of the store, and the stamp by which an open page sees that it is old. */
public record PageStatus(ApprovalInbox inbox, HaltControl halts, RunWatcher watcher) {
  /** {@code outage} says why the rest is not known. */
  public record State(
      List<String> pending,
      @Nullable Halt halt,
      List<NarrowHalt> narrow,
      @Nullable String outage) {}

  void live(ConsoleExchange exchange) throws IOException {
    exchange.send("text/plain", stamp(state(), exchange.field("on")));
  }

  State state() {
    try {
      return new State(inbox.pendingIds(), halts.halted(), halts.narrow(), null);
    } catch (StoreException e) {
      return new State(List.of(), null, List.of(), String.valueOf(e.getMessage()));
    }
  }

  /** Changes when the page at this path would. */
  String stamp(State state, String path) {
    long runs = 0;
    if (path.equals("/")) {
      runs = watcher.status().hashCode();
    } else if (path.startsWith(RunPages.REPLAY)) {
      runs = watcher.versionOf(RunPages.fileName(path.substring(RunPages.REPLAY.length())));
    } else if (path.equals(Tab.FLEET.path)) {
      // A process grows stale with no change to the store, so this page is read every few seconds.
      runs = System.currentTimeMillis() / 5_000;
    }
    return runs + "." + Objects.hash(state.pending(), state.halt(), state.narrow(), state.outage());
  }
}
