package deliberate.internal.gate;

import deliberate.internal.thread.DaemonThreads;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;

/** Polls plain futures, which take no callback. Its thread lives only while there are some. */
final class FuturePoller implements Runnable {
  private static final long POLL_NANOS = 10_000_000;

  private record Watched(Future<?> future, AdmittedCall passage) {}

  private final Queue<Watched> watched = new ConcurrentLinkedQueue<>();
  private boolean polling;

  synchronized void watch(Future<?> future, AdmittedCall passage) {
    watched.add(new Watched(future, passage));
    if (!polling) {
      DaemonThreads.of("deliberate-futures", this).start();
      polling = true;
    }
  }

  @Override
  public void run() {
    do {
      LockSupport.parkNanos(POLL_NANOS);
      watched.removeIf(FuturePoller::settle);
    } while (hasMore());
  }

  private synchronized boolean hasMore() {
    polling = !watched.isEmpty();
    return polling;
  }

  private static boolean settle(Watched next) {
    if (!next.future().isDone()) {
      return false;
    }
    try {
      next.passage().returned(next.future().get());
    } catch (ExecutionException | CancellationException e) {
      next.passage().threw(e);
    } catch (InterruptedException tryAgain) {
      return false;
    }
    return true;
  }
}
