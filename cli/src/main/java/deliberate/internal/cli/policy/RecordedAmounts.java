package deliberate.internal.cli.policy;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Map;
import java.util.TreeMap;

/** The amounts that one argument has had. The largest may be the very call that a rule is for. */
final class RecordedAmounts {
  /** Three digits keep the memory bounded, and are all that a threshold needs. */
  private static final MathContext ROUNDED = new MathContext(3, RoundingMode.CEILING);

  private static final BigDecimal FAR_FROM_THE_MIDDLE = BigDecimal.valueOf(3);

  /** With fewer calls, that the largest amount came more than once does not make it usual. */
  private static final int ENOUGH = 20;

  private final TreeMap<BigDecimal, Long> counts = new TreeMap<>();
  private long total;

  static boolean takes(Number number) {
    return number.doubleValue() >= 0.001 && number.doubleValue() < 1e15;
  }

  void add(Number number) {
    counts.merge(new BigDecimal(number.toString()).round(ROUNDED), 1L, Long::sum);
    total++;
  }

  /** The 95th percentile, or less if that is far above the median. Zero if nothing is usual yet. */
  BigDecimal usual() {
    BigDecimal fence = counts.floorKey(percentile(50).multiply(FAR_FROM_THE_MIDDLE));
    BigDecimal usual = percentile(95).min(fence);
    if (total >= ENOUGH || usual.compareTo(counts.lastKey()) < 0) {
      return usual;
    }
    BigDecimal below = counts.lowerKey(usual);
    return below == null ? BigDecimal.ZERO : below;
  }

  String describe() {
    long above = counts.tailMap(usual(), false).values().stream().mapToLong(n -> n).sum();
    return "%d of %d recorded amounts, the largest about %s"
        .formatted(above, total, counts.lastKey().toPlainString());
  }

  private BigDecimal percentile(int percent) {
    long before = (total - 1) * percent / 100;
    for (Map.Entry<BigDecimal, Long> amount : counts.entrySet()) {
      before -= amount.getValue();
      if (before < 0) {
        return amount.getKey();
      }
    }
    return counts.lastKey();
  }
}
