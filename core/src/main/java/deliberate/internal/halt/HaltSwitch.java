package deliberate.internal.halt;

import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.store.CachedDocument;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoredFields;
import deliberate.internal.store.Transaction;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * This process's view of the halt switch. In an outage the last known state holds. That state is
 * also kept on this disk, for a process that starts during one.
 */
public final class HaltSwitch extends CachedDocument {
  public static final String KEY = "switch/halt";

  private static final String STALE =
      "warning: the halt switch has not been read for over "
          + STALE_SECONDS
          + " seconds, so this process may have missed a halt; check the store, and this process's memory";

  private final Store lastKnown;
  private final RedactedWarnings warnings;
  private final AtomicBoolean staleWasReported = new AtomicBoolean();
  private volatile @Nullable Halt halt;
  private boolean everSeen;

  /** Who stopped every call, when and why. */
  public record Halt(String by, Instant at, @Nullable String reason) {
    public String toJson() {
      return StoredFields.document("by", by, "at", at.toEpochMilli(), "reason", reason);
    }

    /** A switch that is there but cannot be understood is on. */
    public static @Nullable Halt parse(@Nullable String stored) {
      if (stored == null) {
        return null;
      }
      try {
        StoredFields fields = StoredFields.parse(KEY, stored);
        return new Halt(fields.text("by"), fields.time("at"), fields.optionalText("reason"));
      } catch (StoreException e) {
        return new Halt("unknown", Instant.EPOCH, e.getMessage());
      }
    }
  }

  /** {@code nanoTime} is {@link System#nanoTime}, or a test's. */
  public HaltSwitch(
      Store store, Store lastKnown, RedactedWarnings warnings, LongSupplier nanoTime) {
    super(store, KEY, nanoTime);
    this.lastKnown = lastKnown;
    this.warnings = warnings;
  }

  /** The halt in force, or null. */
  public @Nullable Halt current() {
    if (isStale() && !staleWasReported.getAndSet(true)) {
      warnings.notices().say(STALE);
    }
    refreshIfDue();
    return halt;
  }

  /** Until this process has seen the switch, it goes by what the last one on this disk saw. */
  public void recall() {
    try {
      if (!everSeen) {
        halt = Halt.parse(lastKnown.get(KEY));
      }
    } catch (StoreException e) {
      warnings.accept("the halt switch's last state cannot be read: " + e.getMessage());
    }
  }

  @Override
  protected void seen(@Nullable String stored) {
    if (staleWasReported.getAndSet(false)) {
      warnings.notices().say("the halt switch has been read again");
    }
    Halt before = halt;
    halt = stored == null ? null : Halt.parse(stored);
    if (!everSeen || !Objects.equals(before, halt)) {
      everSeen = true;
      keep(stored);
    }
  }

  @Override
  protected void missed(StoreException outage) {
    warnings.accept(
        "the halt switch cannot be read, so its last state holds: " + outage.getMessage());
    recall();
  }

  static void write(Transaction transaction, @Nullable String halt) {
    transaction.makeDurable();
    if (halt == null) {
      transaction.delete(KEY);
    } else {
      transaction.put(KEY, halt, null);
    }
  }

  private void keep(@Nullable String stored) {
    try {
      if (!Objects.equals(lastKnown.get(KEY), stored)) {
        lastKnown.update(transaction -> write(transaction, stored));
      }
    } catch (StoreException e) {
      warnings.accept("the halt switch's state cannot be kept for a restart: " + e.getMessage());
    }
  }
}
