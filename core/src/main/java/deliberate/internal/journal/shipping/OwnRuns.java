package deliberate.internal.journal.shipping;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** This process's runs whose seals are not shipped, in memory and on a list that outlives it. */
final class OwnRuns {
  private static final int MAX_IN_MEMORY = 20_000;
  private static final int LONG_LIST_BYTES = 64 << 10;

  /** How much of each the store is known to have. The shipper removes those that are finished. */
  final Map<String, Long> cursors = new ConcurrentHashMap<>();

  private final Path dir;
  private @Nullable UnshippedList list;

  /** Whether the list has runs that are not in memory, as after a long outage. */
  private boolean listHasMore;

  private volatile boolean hasOverflowed;

  OwnRuns(Path dir) {
    this.dir = dir;
  }

  synchronized void add(String runId) throws IOException {
    if (cursors.containsKey(runId)) {
      return;
    }
    if (list == null) {
      list = UnshippedList.create(dir);
    }
    list.add(List.of(runId));
    if (cursors.size() < MAX_IN_MEMORY) {
      cursors.put(runId, 0L);
    } else {
      listHasMore = true;
      hasOverflowed = true;
    }
  }

  /** The backlog may have dealt with a run that found no room here before it was sealed. */
  void sealed(String runId) throws IOException {
    if (hasOverflowed) {
      add(runId);
    }
  }

  boolean isEmpty() {
    return cursors.isEmpty();
  }

  /** Starts a new list if this one is long. Returns whether the old one was left as a backlog. */
  synchronized boolean shortenList() throws IOException {
    UnshippedList old = list;
    if (old == null || (!listHasMore && old.bytes() < LONG_LIST_BYTES)) {
      return false;
    }
    UnshippedList shorter = UnshippedList.create(dir);
    try {
      shorter.add(cursors.keySet());
    } catch (IOException e) {
      shorter.delete();
      throw e;
    }
    list = shorter;
    boolean isLeft = listHasMore;
    listHasMore = false;
    if (isLeft) {
      old.close();
    } else {
      old.delete();
    }
    return isLeft;
  }

  /** As the process ends: removes the list if all is shipped, and else lets another take it. */
  synchronized void release() throws IOException {
    if (list != null && cursors.isEmpty() && !listHasMore) {
      list.delete();
    } else if (list != null) {
      list.close();
    }
    list = null;
  }
}
