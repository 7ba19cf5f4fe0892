package deliberate.internal.limit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The totals of one run's own limits. A run lives in one process, so they need no store. */
public final class RunTotals {
  /** A process's own run never ends, so without a cap its totals would only grow. */
  static final int MAX = 100_000;

  /** By rule and {@code by}. Guarded by this object's monitor. */
  final Map<List<String>, LimitWindow> windows = new HashMap<>();
}
