package deliberate.internal.store;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * This process's view of a document that every call asks about, and so cannot read each time.
 *
 * <p>Callers read a local store themselves. Any other is read by a background task that calls
 * {@link #refresh}, so that an outage delays no call. If that task falls silent, callers take over.
 */
public abstract class CachedDocument {
  public static final long REFRESH_MILLIS = 200;
  protected static final long STALE_SECONDS = 5;
  private static final long STALE_NANOS = TimeUnit.SECONDS.toNanos(STALE_SECONDS);

  private final Store store;
  private final String key;
  private final LongSupplier nanoTime;
  private final boolean isLocal;
  private final long dueAfterNanos;
  private final ReentrantLock reading = new ReentrantLock();
  private volatile long triedAt;
  private volatile long readAt;

  protected CachedDocument(Store store, String key, LongSupplier nanoTime) {
    this.store = store;
    this.key = key;
    this.nanoTime = nanoTime;
    isLocal = store instanceof FileStore;
    dueAfterNanos = isLocal ? TimeUnit.MILLISECONDS.toNanos(REFRESH_MILLIS) : STALE_NANOS;
    readAt = nanoTime.getAsLong();
    triedAt = readAt - dueAfterNanos;
  }

  protected abstract void seen(@Nullable String stored);

  protected abstract void missed(StoreException outage);

  public final void refresh() {
    reading.lock();
    try {
      long started = nanoTime.getAsLong();
      try {
        seen(store.get(key));
        readAt = started;
        triedAt = started;
      } catch (StoreException outage) {
        missed(outage);
        // From its end, or the next caller would wait out the same timeout again.
        triedAt = nanoTime.getAsLong();
      }
    } finally {
      reading.unlock();
    }
  }

  /** Whether background reads should have renewed the view by now, and have not. */
  protected final boolean isStale() {
    return !isLocal && nanoTime.getAsLong() - readAt > STALE_NANOS;
  }

  protected final void refreshIfDue() {
    if (!isDue()) {
      return;
    }
    if (isLocal) {
      reading.lock();
    } else if (!reading.tryLock()) {
      return;
    }
    try {
      if (isDue()) {
        refresh();
      }
    } finally {
      reading.unlock();
    }
  }

  private boolean isDue() {
    return nanoTime.getAsLong() - triedAt >= dueAfterNanos;
  }
}
