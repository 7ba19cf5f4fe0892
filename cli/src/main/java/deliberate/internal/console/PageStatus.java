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
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What every page shows of the store, and the stamp by which an open page sees that it is old. */
public record PageStatus(ApprovalInbox inbox, HaltControl halts, RunWatcher watcher) {
  private static final Duration REST = Duration.ofSeconds(5);

  /** For pages of runs, which cost more and whose changes the watcher reports. */
  private static final Duration WATCHED_REST = Duration.ofSeconds(30);

  /** {@code outage} says why the rest is not known. */
  public record State(
      List<String> pending, @Nullable Halt halt, List<NarrowHalt> narrow, @Nullable String outage) {
    static State unknown(@Nullable String outage) {
      return new State(List.of(), null, List.of(), outage);
    }
  }

  /** What stands around the page whose address is {@code on}. */
  void frame(ConsoleExchange exchange) throws IOException {
    exchange.standIn(Objects.requireNonNullElse(exchange.ownPath("on"), ""));
    exchange.page("", "console/frame.jte", this);
  }

  void live(ConsoleExchange exchange) throws IOException {
    exchange.send("text/plain", stamp(state(), exchange.field("on")));
  }

  State state() {
    try {
      return new State(inbox.pendingIds(), halts.halted(), halts.narrow(), null);
    } catch (StoreException e) {
      return State.unknown(String.valueOf(e.getMessage()));
    }
  }

  /** Changes when the page at this path would, and now and then for what changes with time. */
  String stamp(State state, String path) {
    boolean ofRuns = path.equals(Tab.RUNS.path) || path.startsWith(RunPages.REPLAY);
    RunWatcher.Status runs = ofRuns ? watcher.status() : null;
    Duration rest = runs != null && runs.outage() == null ? WATCHED_REST : REST;
    return System.currentTimeMillis() / rest.toMillis() + "." + Objects.hash(runs, state);
  }

  /** Whether the page is made from an index that cannot be kept up. */
  boolean isBehind(String path) {
    return path.equals(Tab.RUNS.path) && watcher.status().outage() != null;
  }
}
