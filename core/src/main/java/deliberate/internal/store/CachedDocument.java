package deliberate.internal.store;

import org.jspecify.annotations.Nullable;

/** This process's view of a document that every call asks about, and so cannot read each time. */
public abstract class CachedDocument {
  public static final long REFRESH_MILLIS = 200;

  private final Store store;
  private final String key;
  private final boolean readInline;
  private volatile long staleAt = System.nanoTime();

  /**
   * Callers read a local store themselves. For any other, a thread of its own must call {@link
   * #refresh}, so that an outage delays no call.
   */
  protected CachedDocument(Store store, String key) {
    this.store = store;
    this.key = key;
    readInline = store instanceof FileStore;
  }

  protected abstract void seen(@Nullable String stored);

  protected abstract void missed(StoreException outage);

  public final synchronized void refresh() {
    long started = System.nanoTime();
    try {
      seen(store.get(key));
    } catch (StoreException outage) {
      missed(outage);
    }
    staleAt = started + REFRESH_MILLIS * 1_000_000;
  }

  protected final void refreshIfDue() {
    if (readInline && System.nanoTime() - staleAt >= 0) {
      synchronized (this) {
        if (System.nanoTime() - staleAt >= 0) {
          refresh();
        }
      }
    }
  }
}
