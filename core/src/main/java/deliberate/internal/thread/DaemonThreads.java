package deliberate.internal.thread;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Makes a thread that may outlive the application on whose thread it was made. */
public final class DaemonThreads {
  private DaemonThreads() {}

  /**
   * It inherits no thread-local value and no context loader. Before Java 24 a thread also keeps the
   * loader of every class on its maker's stack, unless it is made in a privileged block.
   */
  @SuppressWarnings("removal")
  public static Thread of(String name, Runnable task) {
    Thread thread =
        AccessController.doPrivileged(
            (PrivilegedAction<Thread>) () -> new Thread(null, task, name, 0, false));
    thread.setDaemon(true);
    thread.setContextClassLoader(DaemonThreads.class.getClassLoader());
    return thread;
  }

  /** Waits for a task for at most this long, and leaves it running if it has not ended. */
  public static void runFor(String name, Duration patience, Runnable task) {
    CompletableFuture.runAsync(task, work -> of(name, work).start())
        .completeOnTimeout(null, patience.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }
}
