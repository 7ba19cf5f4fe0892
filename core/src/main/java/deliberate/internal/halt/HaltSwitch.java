package deliberate.internal.halt;

import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.store.CachedDocument;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoredFields;
import deliberate.internal.store.Transaction;
import java.time.Instant;
import java.util.List;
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
  private final Store store;
  private final @Nullable String service;
  private volatile @Nullable Halt halt;
  private volatile List<NarrowHalt> narrow = List.of();
  private @Nullable String narrowAsStored;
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

  /**
   * @param service this process's label of that name
   * @param nanoTime {@link System#nanoTime}, or a test's
   */
  public HaltSwitch(
      Store store,
      Store lastKnown,
      @Nullable String service,
      RedactedWarnings warnings,
      LongSupplier nanoTime) {
    super(store, KEY, nanoTime);
    this.store = store;
    this.service = service;
    this.lastKnown = lastKnown;
    this.warnings = warnings;
  }

  /** The halt of every call, or null. */
  public @Nullable Halt current() {
    if (isStale() && !staleWasReported.getAndSet(true)) {
      warnings.notices().say(STALE);
    }
    refreshIfDue();
    return halt;
  }

  /** The narrower halts that bear on this service, as of the last {@link #current}. */
  public List<NarrowHalt> narrow() {
    return narrow;
  }

  /** Until this process has seen the switch, it goes by what the last one on this disk saw. */
  public void recall() {
    try {
      if (!everSeen) {
        halt = Halt.parse(lastKnown.get(KEY));
        setNarrow(lastKnown.get(NarrowHalt.KEY));
      }
    } catch (StoreException e) {
      warnings.accept("the halt switch's last state cannot be read: " + e.getMessage());
    }
  }

  @Override
  protected void seen(@Nullable String stored) {
    Halt before = halt;
    halt = stored == null ? null : Halt.parse(stored);
    if (!everSeen || !Objects.equals(before, halt)) {
      keep(KEY, stored);
    }
    String others = store.get(NarrowHalt.KEY);
    if (!everSeen || !Objects.equals(narrowAsStored, others)) {
      setNarrow(others);
      keep(NarrowHalt.KEY, others);
    }
    everSeen = true;
    if (staleWasReported.getAndSet(false)) {
      warnings.notices().say("the halt switch has been read again");
    }
  }

  @Override
  protected void missed(StoreException outage) {
    warnings.accept(
        "the halt switch cannot be read, so its last state holds: " + outage.getMessage());
    recall();
  }

  static void write(Transaction transaction, String key, @Nullable String halt) {
    transaction.makeDurable();
    if (halt == null) {
      transaction.delete(key);
    } else {
      transaction.put(key, halt, null);
    }
  }

  private void setNarrow(@Nullable String stored) {
    narrowAsStored = stored;
    narrow =
        stored == null
            ? List.of()
            : NarrowHalt.parseAll(stored).stream()
                .filter(one -> one.scope().coversService(service))
                .toList();
  }

  private void keep(String key, @Nullable String stored) {
    try {
      if (!Objects.equals(lastKnown.get(key), stored)) {
        lastKnown.update(transaction -> write(transaction, key, stored));
      }
    } catch (StoreException e) {
      warnings.accept("the halt switch's state cannot be kept for a restart: " + e.getMessage());
    }
  }
}
