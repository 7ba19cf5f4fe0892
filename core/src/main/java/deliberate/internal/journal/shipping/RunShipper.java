package deliberate.internal.journal.shipping;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.file.WholeLines;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.store.StoreException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Copies run files to the fleet's store. The files are the queue and the copy's length is the
 * cursor, so an outage costs no memory and no line is sent twice or out of order.
 */
public final class RunShipper {
  /** The store's folder of {@code <dir>/policies}, by digest. */
  public static final String POLICIES = "policies";

  private static final String SUFFIX = ".jsonl";
  private static final int MAX_WATCHED = 20_000;
  private static final int BATCH_BYTES = 1 << 20;
  private static final int BACKLOG_STEP = 100;
  private static final Duration HEARTBEAT = Duration.ofSeconds(20);

  private final FleetStore store;
  private final Path dir;

  /** This process's unfinished runs, and how much of each the store is known to have. */
  private final Map<String, Long> watched = new ConcurrentHashMap<>();

  private final Deque<String> backlog = new ArrayDeque<>();
  private volatile boolean rescan;
  private volatile boolean finished;
  private final Set<String> policiesShipped = new HashSet<>();
  private long lastHeartbeat = System.nanoTime();

  private record Progress(long bytes, boolean finished) {}

  public RunShipper(FleetStore store, Path dir) {
    this.store = store;
    this.dir = dir;
  }

  /** Follows a run of this process until its seal is shipped. */
  public void watch(String runId) {
    if (watched.size() < MAX_WATCHED) {
      watched.putIfAbsent(runId, 0L);
    } else {
      rescan = true;
    }
  }

  /** Has the next rounds look at every file in the folder, for what earlier processes left. */
  public void rescan() {
    rescan = true;
  }

  /** Commits an intent, so that the run can be ended without its disk. */
  public void commitIntent(String runId, String intent) {
    watch(runId);
    store.addIntent(runId, intent);
  }

  /** One round: all of this process's runs, and a part of the backlog. */
  public synchronized void ship() {
    try {
      for (String runId : List.copyOf(watched.keySet())) {
        Progress progress = ship(runId, watched.getOrDefault(runId, 0L));
        if (progress.finished()) {
          watched.remove(runId);
        } else {
          watched.put(runId, progress.bytes());
        }
      }
      if (System.nanoTime() - lastHeartbeat > HEARTBEAT.toNanos() && !watched.isEmpty()) {
        store.touch(List.copyOf(watched.keySet()));
        lastHeartbeat = System.nanoTime();
      }
      if (rescan && backlog.isEmpty()) {
        rescan = false;
        backlog.addAll(names("runs", SUFFIX));
      }
      for (int i = 0; i < BACKLOG_STEP && !backlog.isEmpty(); i++) {
        String runId = backlog.getFirst();
        if (file(runId).length() > 0) {
          ship(runId, store.append(runId, 0, List.of(), false));
        }
        backlog.removeFirst();
      }
    } catch (IOException e) {
      throw new StoreException("the journal in " + dir + " cannot be read: " + e, e);
    }
  }

  /** Ships everything that is waiting. */
  public synchronized void drain() {
    do {
      ship();
    } while (rescan || !backlog.isEmpty());
  }

  /** Drains as the process ends, and keeps trying for a while if the store is out. */
  public void finish(Duration patience) {
    finished = true;
    long start = System.nanoTime();
    while (true) {
      try {
        drain();
        return;
      } catch (StoreException outage) {
        if (System.nanoTime() - start > patience.toNanos()) {
          throw outage;
        }
        LockSupport.parkNanos(100_000_000);
      }
    }
  }

  /** A host's own shutdown may make calls after ours, when no thread is left to ship them. */
  public void sealed() throws IOException {
    try {
      if (finished) {
        drain();
      }
    } catch (StoreException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private Progress ship(String runId, long from) throws IOException {
    File file = file(runId);
    long offset = from;
    while (file.length() > offset) {
      List<byte[]> lines = WholeLines.read(file, offset, BATCH_BYTES);
      if (lines.isEmpty()) {
        break;
      }
      shipPolicies();
      long expected = offset + lines.stream().mapToLong(line -> line.length + 1L).sum();
      boolean sealed = isSeal(lines.get(lines.size() - 1));
      offset = store.append(runId, offset, lines, sealed);
      if (sealed && offset >= expected) {
        return new Progress(offset, true);
      }
    }
    return new Progress(offset, offset == Long.MAX_VALUE || (offset > 0 && !file.exists()));
  }

  private void shipPolicies() throws IOException {
    for (String digest : names(POLICIES, ".json")) {
      String key = POLICIES + "/" + digest;
      if (!policiesShipped.contains(digest)) {
        String text = Files.readString(dir.resolve(key + ".json"));
        store.update(transaction -> transaction.put(key, text, null));
        policiesShipped.add(digest);
      }
    }
  }

  private static boolean isSeal(byte[] line) {
    try {
      Map<String, @Nullable Object> record = Json.parseObject(new String(line, UTF_8));
      return "run_end".equals(record.get("decision_type"));
    } catch (JsonException notARecord) {
      return false;
    }
  }

  private File file(String runId) {
    return dir.resolve("runs").resolve(runId + SUFFIX).toFile();
  }

  private List<String> names(String folder, String suffix) {
    String[] files = dir.resolve(folder).toFile().list();
    List<String> names = new ArrayList<>();
    for (String file : files == null ? new String[0] : files) {
      if (file.endsWith(suffix)) {
        names.add(file.substring(0, file.length() - suffix.length()));
      }
    }
    return names;
  }
}
