package deliberate.internal.gate.step;

import deliberate.internal.json.Json;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What was done to one call's result, and what would have been, for its record. */
final class ResultNotes {
  private final Tally enforced = new Tally();
  private final Tally observed = new Tally();
  private boolean withholdingWasTold;

  private static final class Tally {
    final Map<String, Long> masked = new TreeMap<>();
    @Nullable String withheldBy;

    boolean isEmpty() {
      return masked.isEmpty() && withheldBy == null;
    }

    Map<String, Object> json() {
      return Json.object(
          "masked", masked.isEmpty() ? null : new TreeMap<>(masked), "withheld_by", withheldBy);
    }
  }

  synchronized void add(Map<String, Long> masked, @Nullable String withheldBy, boolean done) {
    Tally tally = done ? enforced : observed;
    masked.forEach((kind, count) -> tally.masked.merge(kind, count, Long::sum));
    if (tally.withheldBy == null && withheldBy != null) {
      tally.withheldBy = withheldBy;
      tally.masked.clear();
    }
  }

  /** The entry that withheld the result, to the first who asks after it has; otherwise null. */
  synchronized @Nullable String newlyWithheldBy() {
    String entry = withholdingWasTold ? null : enforced.withheldBy;
    withholdingWasTold |= entry != null;
    return entry;
  }

  /** The record's {@code result}; null if nothing matched. */
  synchronized @Nullable Map<String, Object> json() {
    if (observed.isEmpty()) {
      return enforced.isEmpty() ? null : enforced.json();
    }
    Map<String, Object> json = enforced.isEmpty() ? observed.json() : enforced.json();
    json.putAll(
        enforced.isEmpty() ? Map.of("enforced", false) : Map.of("observed", observed.json()));
    return json;
  }
}
