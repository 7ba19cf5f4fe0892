package deliberate.internal.cli.proxy;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * The {@code tools/list} requests that a server still has to answer. A client may send a call right
 * behind one, and the call must be judged by the definitions in that answer.
 */
final class UnansweredLists {
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** One request. */
  record Entry(Object channel, long deadline, CountDownLatch ended) {}

  private final Set<Entry> entries = ConcurrentHashMap.newKeySet();

  Entry add(Object channel) {
    Entry entry = new Entry(channel, System.nanoTime() + PATIENCE_NANOS, new CountDownLatch(1));
    entries.add(entry);
    return entry;
  }

  void end(Entry entry) {
    entries.remove(entry);
    entry.ended().countDown();
  }

  /** Waits for this channel's, and gives up on each that is overdue. */
  void await(Object channel) {
    try {
      for (Entry entry : List.copyOf(entries)) {
        if (entry.channel().equals(channel)
            && !entry.ended().await(entry.deadline() - System.nanoTime(), TimeUnit.NANOSECONDS)) {
          end(entry);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
