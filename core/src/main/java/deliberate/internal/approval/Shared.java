package deliberate.internal.approval;

import deliberate.internal.config.ApprovalsConfig;
import deliberate.internal.config.Config;
import deliberate.internal.config.JournalConfig;
import deliberate.internal.link.Documents;
import deliberate.internal.store.CachedDocument;
import deliberate.internal.store.EncryptedDocuments;
import deliberate.internal.store.ErasureRequest;
import deliberate.internal.store.FileStore;
import deliberate.internal.store.FleetStore;
import deliberate.internal.store.HaltSwitch;
import deliberate.internal.store.PeriodicTask;
import deliberate.internal.store.RunShipper;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.StoredHistory;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * This process's hold on the configured store, and on all that it shares with others through it.
 * With the file store, nothing is loaded, started or created until a call needs it.
 */
public final class Shared implements AutoCloseable {
  private static final Duration SWEEP_EVERY = Duration.ofHours(1);
  private static final long CLOSING_PATIENCE_MILLIS = 5_000;

  private final Config config;
  private final Clock clock;
  private final Reporter reporter;
  private final Store store;
  private final HaltSwitch halt;
  private final ToolsWithOpenApprovals heldTools;
  private final @Nullable WebhookOutbox outbox;
  private final @Nullable RunShipper shipper;
  private final List<PeriodicTask> chores = new ArrayList<>();
  private volatile @Nullable Parts parts;
  private volatile boolean started;
  private volatile boolean closed;
  private volatile boolean keepingUp;
  private Instant nextSweep;

  /** Where what happens here is told. As a consumer, it takes warnings. */
  public interface Reporter extends Consumer<String> {
    /** Writes an event line. It does not throw: the change has been made. */
    void record(OperatorEvent notice);

    String redact(String text);
  }

  private record Parts(StoreKey key, ApprovalInbox desk, AdmissionControl admitter) {}

  /**
   * Connects to nothing yet.
   *
   * @throws StoreException.Misconfigured if the store's or the webhook's settings cannot work
   */
  public Shared(Config config, Clock clock, Reporter reporter) {
    this.config = config;
    this.clock = clock;
    this.reporter = reporter;
    String url = config.store().url();
    boolean sync = config.journal().sync() != JournalConfig.Sync.NEVER;
    if (url == null) {
      store = new FileStore(config.dir().resolve("store"), sync);
      shipper = null;
    } else {
      FleetStore fleet = FleetStore.open(url);
      store = fleet;
      shipper = new RunShipper(fleet, config.dir());
    }
    halt = new HaltSwitch(store, new FileStore(config.dir().resolve("last-known"), sync), reporter);
    heldTools = new ToolsWithOpenApprovals(store);
    ApprovalsConfig.Webhook webhook = config.approvals().webhook();
    outbox = webhook == null ? null : new WebhookOutbox(store, webhook, clock, reporter);
    nextSweep = clock.instant().plusSeconds(10);
  }

  /**
   * Readies a process that gates calls or stays up: checks the key, and starts the background work.
   * An outage is a warning, since calls that do not need the store can go on.
   *
   * @throws StoreException.Misconfigured if the key or the database's credentials are wrong
   */
  public void start() {
    boolean inUse = shipper != null || config.dir().resolve("store").toFile().exists();
    try {
      if (shipper != null) {
        if (config.store().key() == null) {
          throw new StoreException.Misconfigured(
              "store.url needs a store.key that all replicas share;"
                  + " make one with: openssl rand -hex 32");
        }
        parts().key().claim();
        refreshWatches();
      } else if (inUse && config.store().key() != null) {
        parts().key().checkIfUsed();
      }
    } catch (StoreException.Misconfigured e) {
      store.close();
      throw e;
    } catch (StoreException e) {
      reporter.accept("calls that need the store are refused until it is back: " + e.getMessage());
      halt.recall();
    }
    started = true;
    if (shipper != null) {
      shipper.rescan();
      repeat("read the halt switch", CachedDocument.REFRESH_MILLIS, 0, this::refreshWatches);
      repeat("ship the journal", 200, 0, shipper::ship);
    } else if (System.getenv("KUBERNETES_SERVICE_HOST") != null) {
      reporter.accept(
          "on Kubernetes with the file store, limits, approvals and the halt switch are per pod,"
              + " and end with it; set store.url to share them");
    }
    if (inUse) {
      keepUp();
    }
  }

  public String location() {
    return store.location();
  }

  public HaltSwitch halt() {
    return halt;
  }

  public ToolsWithOpenApprovals heldTools() {
    return heldTools;
  }

  /** Whether the store may hold approvals, history or decisions. Asking creates nothing. */
  public boolean isInUse() {
    return parts().key().isClaimed();
  }

  /** Erases the conversations' histories that are asked for, and returns how many. */
  public long eraseHistories(ErasureRequest erasure) {
    return StoredHistory.erase(store, parts().key(), erasure);
  }

  public ApprovalInbox desk() {
    keepUp();
    return parts().desk();
  }

  public AdmissionControl admitter() {
    keepUp();
    return parts().admitter();
  }

  public Documents documents(String collection) {
    return new EncryptedDocuments(store, parts().key(), collection);
  }

  public StoredHistory transcript(String conversation) {
    keepUp();
    return new StoredHistory(store, parts().key(), conversation, clock);
  }

  /** Null with the file store. */
  public @Nullable RunShipper shipper() {
    return shipper;
  }

  /** Null with the file store. */
  public @Nullable FleetStore fleet() {
    return store instanceof FleetStore fleet ? fleet : null;
  }

  /** Repeats a task in the background until it is stopped or this is closed. */
  public synchronized PeriodicTask repeat(
      String purpose, long millis, int restFactor, Runnable task) {
    PeriodicTask chore = new PeriodicTask(purpose, millis, restFactor, task, reporter).start();
    chores.add(chore);
    return chore;
  }

  public synchronized void cancel(PeriodicTask chore) {
    chore.stop();
    chores.remove(chore);
  }

  public boolean isClosed() {
    return closed;
  }

  /** Starts no more background work, so that no approval is used by a process that is ending. */
  public synchronized void stopChores() {
    closed = true;
    for (PeriodicTask chore : chores) {
      chore.stop();
    }
  }

  /** Ships the rest of the journal, and gives waiting webhook events a few seconds. */
  @Override
  public void close() {
    stopChores();
    if (shipper != null) {
      try {
        shipper.finish(Duration.ofMillis(CLOSING_PATIENCE_MILLIS));
      } catch (StoreException e) {
        reporter.accept(
            "some of the journal is only in "
                + config.dir()
                + "; the next start there, or `recover`, ships it: "
                + e.getMessage());
      }
    }
    if (outbox != null) {
      outbox.deliverFor(CLOSING_PATIENCE_MILLIS);
    }
    store.close();
  }

  private Parts parts() {
    Parts made = parts;
    return made == null ? makeParts() : made;
  }

  private synchronized Parts makeParts() {
    if (parts == null) {
      StoreKey key = new StoreKey(store, config.store().key());
      ApprovalInbox desk =
          new ApprovalInbox(store, key, clock, outbox, reporter, List.of(halt, heldTools));
      parts =
          new Parts(
              key,
              desk,
              new AdmissionControl(store, key, desk, heldTools, config.approvals(), clock));
    }
    return parts;
  }

  private void keepUp() {
    if (!keepingUp) {
      startUpkeep();
    }
  }

  private synchronized void startUpkeep() {
    if (started && !closed && !keepingUp) {
      keepingUp = true;
      repeat("remove what has expired", 1_000, 50, this::tidy);
      if (outbox != null) {
        repeat("send webhook events", 250, 0, outbox::deliver);
      }
    }
  }

  private void refreshWatches() {
    halt.refresh();
    heldTools.refresh();
  }

  private void tidy() {
    StoreException.Damaged.passing(List.<Runnable>of(desk()::expire, this::sweep), Runnable::run);
  }

  private void sweep() {
    Instant now = clock.instant();
    if (now.isAfter(nextSweep)) {
      nextSweep = now.plus(SWEEP_EVERY);
      store.sweep(now);
    }
  }
}
