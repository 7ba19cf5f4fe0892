package deliberate.internal.file;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * Lets the threads that wait for one file share each fsync. A thread is woken only when its bytes
 * are on disk or it is its turn to sync, since waking costs more than the rest of a call.
 */
final class SharedFsync {
  /** Forces the file to disk, and returns a length that it had before. */
  interface Sync {
    long run() throws IOException;
  }

  private static final class Waiter {
    final long size;
    final Semaphore woken = new Semaphore(0);
    boolean leads;

    Waiter(long size) {
      this.size = size;
    }
  }

  private final Deque<Waiter> waiting = new ArrayDeque<>(0);
  private long synced;
  private boolean running;

  /** Returns once the first {@code size} bytes are on disk, by this {@code sync} or another's. */
  void await(long size, Sync sync) throws IOException {
    Waiter waiter = new Waiter(size);
    boolean leads;
    synchronized (this) {
      if (synced >= size) {
        return;
      }
      leads = !running;
      running = true;
      if (!leads) {
        waiting.add(waiter);
      }
    }
    if (!leads) {
      waiter.woken.acquireUninterruptibly();
    }
    if (leads || waiter.leads) {
      long reached = 0;
      try {
        reached = sync.run();
      } finally {
        handOn(reached);
      }
    }
  }

  private void handOn(long reached) {
    List<Waiter> served = new ArrayList<>();
    Waiter next;
    synchronized (this) {
      synced = Math.max(synced, reached);
      for (int left = waiting.size(); left > 0; left--) {
        Waiter waiter = waiting.remove();
        (waiter.size <= synced ? served : waiting).add(waiter);
      }
      next = waiting.poll();
      running = next != null;
    }
    for (Waiter waiter : served) {
      waiter.woken.release();
    }
    if (next != null) {
      next.leads = true;
      next.woken.release();
    }
  }
}
