package deliberate.internal.postgres;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets threads share a trip to the server. One of them sends all that is waiting, and what arrives
 * meanwhile goes with the next trip, so a thread that is alone waits for nobody.
 */
final class Batches<T> {
  /** Each item takes locks, of which the server has some thousands. */
  private static final int MAX_ITEMS = 100;

  private final Consumer<List<T>> sender;
  private final Queue<Waiter<T>> waiting = new ArrayDeque<>();
  private boolean isSending;

  private static final class Waiter<T> {
    final T item;
    final Thread thread = Thread.currentThread();
    @Nullable Throwable failure;
    volatile boolean isSent;
    volatile boolean mustSend;

    Waiter(T item) {
      this.item = item;
    }
  }

  Batches(Consumer<List<T>> sender) {
    this.sender = sender;
  }

  /** Returns once the item was sent, and throws what its batch threw. */
  @SuppressWarnings("ThreadPriorityCheck") // only the size of a batch depends on it
  void send(T item) {
    Waiter<T> own = new Waiter<>(item);
    synchronized (this) {
      waiting.add(own);
      own.mustSend = !isSending;
      isSending = true;
    }
    boolean interrupted = false;
    while (!own.isSent && !own.mustSend) {
      LockSupport.park(this);
      interrupted |= Thread.interrupted();
    }
    if (!own.isSent) {
      // On busy cores, this lets the threads that are about to send join the batch.
      Thread.yield();
      sendWaiting();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (own.failure instanceof Error error) {
      throw error;
    } else if (own.failure instanceof RuntimeException failure) {
      throw failure;
    }
  }

  /** The sender is first in the queue. Its batch stays there until it has an outcome. */
  private void sendWaiting() {
    int count = 1;
    Throwable failure = null;
    try {
      List<T> items = new ArrayList<>();
      synchronized (this) {
        waiting.stream().limit(MAX_ITEMS).forEach(waiter -> items.add(waiter.item));
      }
      count = items.size();
      sender.accept(items);
    } catch (RuntimeException | Error e) {
      failure = e;
    }
    synchronized (this) {
      for (int i = 0; i < count; i++) {
        Waiter<T> sent = waiting.remove();
        sent.failure = failure;
        sent.isSent = true;
        if (i > 0) {
          LockSupport.unpark(sent.thread);
        }
      }
      Waiter<T> next = waiting.peek();
      isSending = next != null;
      if (next != null) {
        next.mustSend = true;
        LockSupport.unpark(next.thread);
      }
    }
  }
}
