package deliberate.internal.limit;

import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoredFields;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One limit's total. Calls close in time share a slot, so its size is bounded however many there
 * are. A slot leaves the window with its latest call: an amount may count for up to a hundredth of
 * the window too long, and never for too short.
 */
record LimitWindow(List<Slot> slots) {
  static final LimitWindow EMPTY = new LimitWindow(List.of());
  static final int SLOTS = 100;

  /** Exact for any real amount; 1e-999999999 rounds the total up and allocates nothing. */
  private static final MathContext SUM = new MathContext(60, RoundingMode.CEILING);

  record Slot(long latest, BigDecimal amount) {}

  BigDecimal total() {
    BigDecimal total = BigDecimal.ZERO;
    for (Slot slot : slots) {
      total = total.add(slot.amount(), SUM);
    }
    return total;
  }

  /** Drops what has left the window, if there is one, and adds a call. */
  LimitWindow plus(BigDecimal amount, Instant now, @Nullable Duration window) {
    long time = now.toEpochMilli();
    List<Slot> kept = new ArrayList<>();
    for (Slot slot : slots) {
      if (window == null || time - slot.latest() < window.toMillis()) {
        kept.add(slot);
      }
    }
    Slot added = new Slot(time, amount);
    if (!kept.isEmpty()) {
      Slot last = kept.get(kept.size() - 1);
      long width = window == null ? Long.MAX_VALUE : Math.max(1, window.toMillis() / SLOTS);
      // A clock that was set back lands here too, so no call is dated before an earlier one.
      if (time / width <= last.latest() / width) {
        kept.remove(kept.size() - 1);
        added = new Slot(Math.max(time, last.latest()), last.amount().add(amount, SUM));
      }
    }
    kept.add(added);
    return new LimitWindow(kept);
  }

  Instant latest() {
    return Instant.ofEpochMilli(slots.get(slots.size() - 1).latest());
  }

  String toJson() {
    List<Map<String, Object>> items = new ArrayList<>();
    for (Slot slot : slots) {
      items.add(Map.of("at", slot.latest(), "sum", slot.amount().toString()));
    }
    return StoredFields.document("slots", items);
  }

  static LimitWindow parse(String key, @Nullable String stored) {
    if (stored == null) {
      return EMPTY;
    }
    List<Slot> slots = new ArrayList<>();
    for (StoredFields slot : StoredFields.parse(key, stored).objects("slots")) {
      try {
        slots.add(new Slot(slot.number("at"), new BigDecimal(slot.text("sum"))));
      } catch (NumberFormatException e) {
        throw new StoreException.Damaged(key, "a sum is not a number");
      }
    }
    return new LimitWindow(slots);
  }
}
