package deliberate.internal.fleet;

import deliberate.internal.store.FileStore;
import deliberate.internal.store.StoreException;
import deliberate.internal.thread.DaemonThreads;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps this process's entry in the {@link FleetInventory} current. */
public final class Heartbeat {
  static final Duration PERIOD = Duration.ofSeconds(10);
  private static final Duration CLOSING_PATIENCE = Duration.ofSeconds(1);

  private final FleetInventory inventory;
  private final String id;
  private final Instant started;
  private final Supplier<ProcessStatus> status;
  private @Nullable Map<String, Object> reported;
  private Instant reportedAt = Instant.EPOCH;
  private boolean stopped;

  public Heartbeat(
      FleetInventory inventory, String id, Instant started, Supplier<ProcessStatus> status) {
    this.inventory = inventory;
    this.id = id.toLowerCase(Locale.ROOT);
    this.started = started;
    this.status = status;
  }

  /** Reports if something has changed, or the last report is getting old. */
  public synchronized void beat() {
    ProcessStatus now = status.get();
    Duration age = Duration.between(reportedAt, inventory.clock().instant()).abs();
    if (!stopped && (!now.stored().equals(reported) || age.compareTo(PERIOD) >= 0)) {
      report(now);
    }
  }

  /** Says that the process has ended in order. A database that hangs does not keep it up. */
  public void stop() {
    if (inventory.store() instanceof FileStore) {
      reportEnd();
    } else {
      DaemonThreads.runFor("deliberate: leave the fleet", CLOSING_PATIENCE, this::reportEnd);
    }
  }

  private synchronized void reportEnd() {
    if (!stopped) {
      stopped = true;
      report(status.get());
    }
  }

  private void report(ProcessStatus now) {
    try {
      inventory.report(id, now, started, stopped);
      if (reported == null && inventory.store() instanceof FileStore own) {
        // These reports have a folder of their own, which nothing else sweeps.
        own.sweep(inventory.clock().instant());
      }
      reported = now.stored();
      reportedAt = inventory.clock().instant();
    } catch (StoreException outage) {
      // The halt switch or the journal warns of it, and the inventory shows this process as stale.
    }
  }
}
