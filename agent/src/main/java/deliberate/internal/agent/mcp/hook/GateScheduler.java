package deliberate.internal.agent.mcp.hook;

import java.util.concurrent.Callable;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * A thread for the gate's work. Calls that wait would starve Reactor's shared pool, where sync
 * tools run, and a second pool of that kind keeps a thread for good, which pins the application's
 * loader.
 */
final class GateScheduler extends Thread {
  private static final int MAX_THREADS = 1_000;
  private static final int IDLE_SECONDS = 2;

  /** When every thread is busy, the work stays on the thread that brought it. */
  static final Scheduler THREADS =
      Schedulers.fromExecutor(
          new ThreadPoolExecutor(
              0,
              MAX_THREADS,
              IDLE_SECONDS,
              TimeUnit.SECONDS,
              new SynchronousQueue<>(),
              GateScheduler::new,
              new ThreadPoolExecutor.CallerRunsPolicy()));

  private GateScheduler(Runnable work) {
    super(work, "deliberate-mcp");
    setDaemon(true);
  }

  /** Does blocking work on the subscriber's thread, unless that must not block. */
  static <T> Mono<T> offEventLoop(Callable<@Nullable T> work) {
    Mono<T> done = Mono.fromCallable(work);
    return Mono.defer(() -> Schedulers.isInNonBlockingThread() ? done.subscribeOn(THREADS) : done);
  }

  static boolean isOnOwnThread() {
    return currentThread() instanceof GateScheduler;
  }
}
