package deliberate.internal.store;

import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** This process's view of the halt switch. In an outage the last known state holds. */
public final class HaltSwitch {
  public static final String KEY = "switch/halt";
  public static final long REFRESH_MILLIS = 200;

  private final Store store;
  private final boolean readInline;
  private final Consumer<String> warnings;
  private volatile @Nullable Halt halt;
  private volatile long staleAt = System.nanoTime();

  /** Who stopped every call, when and why. */
  public record Halt(String by, Instant at, @Nullable String reason) {
    public String toJson() {
      return Fields.begin()
          .field("by", by)
          .field("at", at.toEpochMilli())
          .field("reason", reason)
          .end()
          .toString();
    }

    /** A switch that is there but cannot be understood is on. */
    public static @Nullable Halt parse(@Nullable String stored) {
      if (stored == null) {
        return null;
      }
      try {
        Fields fields = Fields.parse(KEY, stored);
        return new Halt(fields.text("by"), fields.time("at"), fields.optionalText("reason"));
      } catch (StoreException e) {
        return new Halt("unknown", Instant.EPOCH, e.getMessage());
      }
    }
  }

  /**
   * @param readInline whether callers refresh it themselves, as suits a local file. If not, another
   *     thread calls {@link #refresh}, so that an outage delays no call.
   */
  public HaltSwitch(Store store, boolean readInline, Consumer<String> warnings) {
    this.warnings = warnings;
    this.store = store;
    this.readInline = readInline;
  }

  /** The halt in force, or null. */
  public @Nullable Halt current() {
    if (readInline && System.nanoTime() - staleAt >= 0) {
      synchronized (this) {
        if (System.nanoTime() - staleAt >= 0) {
          refresh();
        }
      }
    }
    return halt;
  }

  public synchronized void refresh() {
    long started = System.nanoTime();
    try {
      String stored = store.get(KEY);
      halt = stored == null ? null : Halt.parse(stored);
    } catch (StoreException outage) {
      warnings.accept(
          "the halt switch cannot be read, so its last state holds: " + outage.getMessage());
    }
    staleAt = started + REFRESH_MILLIS * 1_000_000;
  }
}
