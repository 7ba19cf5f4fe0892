package deliberate.internal.journal.shipping;

import deliberate.internal.journal.shipping.FleetStore.Part;
import deliberate.internal.journal.shipping.FleetStore.Progress;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.store.StoreException;
import deliberate.internal.thread.DaemonThreads;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Copies run files to the fleet's store. The files are the queue and the copy's length is the
 * cursor, so an outage costs no memory and no line is sent twice or out of order.
 */
public final class RunShipper {
  /** The store's folder of {@code <dir>/policies}, by digest. */
  public static final String POLICIES = "policies";

  private static final int BATCH_BYTES = 1 << 20;
  private static final int BATCH_RUNS = 500;
  private static final Duration HEARTBEAT = Duration.ofSeconds(20);
  private static final Duration BACKLOG_A_ROUND = Duration.ofMillis(500);
  private static final Duration BACKLOG_AT_EXIT = Duration.ofSeconds(1);

  private final FleetStore store;
  private final LocalRuns local;
  private final OwnRuns own;
  private final Backlog backlog;
  private final Set<String> policiesShipped = new HashSet<>();
  private volatile boolean shipsBacklog;
  private volatile boolean finished;
  private long lastHeartbeat = System.nanoTime();

  public RunShipper(FleetStore store, Path dir) {
    this.store = store;
    local = new LocalRuns(dir);
    own = new OwnRuns(dir);
    backlog = new Backlog(store, local);
  }

  /** For a process that writes runs and ships none: the next one that ships must look at all. */
  public static void writtenWithout(Path dir) {
    var unused = Backlog.listedMark(dir).delete();
  }

  public Ledger ledger() {
    return store.ledger();
  }

  /** Follows a run until its seal is shipped. */
  public void watch(String runId) throws IOException {
    own.add(runId);
  }

  /** Has the rounds from now on also ship what other processes left. */
  public void takeOnBacklog() {
    shipsBacklog = true;
  }

  /** Commits an intent, so that the run can be ended without its disk. */
  public void commitIntent(String runId, String intent) {
    store.addIntent(runId, intent);
  }

  /** One round: all of this process's runs, and a part of the backlog. */
  public void ship() {
    round(finished ? Duration.ZERO : BACKLOG_A_ROUND);
  }

  /** Ships all that the store lacks of the folder, whatever was shipped before. */
  public synchronized void shipFolder() throws IOException {
    takeOnBacklog();
    backlog.listAll();
    round(Duration.ofDays(365));
  }

  /** Ships what it can in this time as the process ends, and throws if something is left. */
  public void finish(Duration patience) {
    finished = true;
    long start = System.nanoTime();
    var cause = new AtomicReference<@Nullable String>("the store did not take it in time");
    Runnable lastRounds =
        () -> {
          do {
            try {
              cause.set(round(BACKLOG_AT_EXIT) ? null : "earlier processes left a backlog");
              return;
            } catch (StoreException outage) {
              cause.set(own.isEmpty() ? null : outage.getMessage());
              LockSupport.parkNanos(100_000_000);
            }
          } while (!own.isEmpty() && System.nanoTime() - start < patience.toNanos());
        };
    DaemonThreads.runFor("deliberate: ship the last runs", patience, lastRounds);
    String left = cause.get();
    if (left != null) {
      throw new StoreException(left);
    }
  }

  /** A host's own shutdown may make calls after ours, when no thread is left to ship them. */
  public void sealed(String runId) throws IOException {
    own.sealed(runId);
    try {
      if (finished) {
        ship();
      }
    } catch (StoreException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** Returns false if it stopped part of the way through a list of the backlog. */
  private synchronized boolean round(Duration forBacklog) {
    // A round that began earlier may have missed the last seals, and would leave its list behind.
    boolean isLast = finished;
    try {
      try {
        shipOwn();
        long start = System.nanoTime();
        boolean isLeft = shipsBacklog;
        while (isLeft && System.nanoTime() - start < forBacklog.toNanos()) {
          isLeft = backlog.takeSome(this::shipLeft);
        }
        return !backlog.isUnderWay();
      } finally {
        if (isLast) {
          backlog.release();
          own.release();
        }
      }
    } catch (IOException e) {
      throw new StoreException("the journal in " + local.dir() + " cannot be read: " + e, e);
    }
  }

  private void shipOwn() throws IOException {
    ship(own.cursors);
    if (System.nanoTime() - lastHeartbeat > HEARTBEAT.toNanos() && !own.isEmpty()) {
      store.touch(List.copyOf(own.cursors.keySet()));
      lastHeartbeat = System.nanoTime();
    }
    if (own.shortenList()) {
      takeOnBacklog();
      backlog.lookSoon();
    }
  }

  private void shipLeft(List<String> runIds) throws IOException {
    Map<String, Long> cursors = new HashMap<>();
    runIds.stream().filter(id -> local.file(id).length() > 0).forEach(id -> cursors.put(id, 0L));
    store
        .progress(List.copyOf(cursors.keySet()))
        .forEach((id, progress) -> cursors.put(id, progress.bytes()));
    ship(cursors);
  }

  /** Moves each run's cursor to the end of its file, and removes the runs that are finished. */
  private void ship(Map<String, Long> cursors) throws IOException {
    Deque<String> due = new ArrayDeque<>(cursors.keySet());
    while (!due.isEmpty()) {
      List<Part> parts = nextBatch(due, cursors);
      if (parts.isEmpty()) {
        return;
      }
      shipPolicies();
      Map<String, Progress> taken = store.append(parts);
      for (Part part : parts) {
        Progress progress = Objects.requireNonNull(taken.get(part.runId()));
        boolean isAsSent = progress.bytes() == part.end();
        if (progress.sealed() && (isAsSent || progress.bytes() >= length(part))) {
          cursors.remove(part.runId());
        } else {
          cursors.put(part.runId(), progress.bytes());
          if (!isAsSent || part.end() - part.offset() >= BATCH_BYTES) {
            due.add(part.runId());
          }
        }
      }
    }
  }

  private long length(Part part) {
    return local.file(part.runId()).length();
  }

  private List<Part> nextBatch(Deque<String> due, Map<String, Long> cursors) throws IOException {
    List<Part> parts = new ArrayList<>();
    for (long bytes = 0; !due.isEmpty() && bytes < BATCH_BYTES && parts.size() < BATCH_RUNS; ) {
      String runId = due.remove();
      Part part = local.read(runId, cursors.getOrDefault(runId, 0L), BATCH_BYTES);
      if (part != null) {
        parts.add(part);
        bytes += part.end() - part.offset();
      } else if (!local.file(runId).exists()) {
        cursors.remove(runId);
      }
    }
    return parts;
  }

  private void shipPolicies() throws IOException {
    File[] files = local.dir().resolve(POLICIES).toFile().listFiles();
    for (File file : Objects.requireNonNullElse(files, new File[0])) {
      String name = file.getName();
      if (name.endsWith(".json") && !policiesShipped.contains(name)) {
        String key = POLICIES + "/" + name.substring(0, name.length() - ".json".length());
        String text = Files.readString(file.toPath());
        store.update(transaction -> transaction.put(key, text, null));
        policiesShipped.add(name);
      }
    }
  }
}
