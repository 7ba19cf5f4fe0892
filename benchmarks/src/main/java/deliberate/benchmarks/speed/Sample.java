package deliberate.benchmarks.speed;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** One figure from each round. */
final class Sample {
  private final String unit;
  private final List<Double> sorted = new ArrayList<>();

  Sample(String unit) {
    this.unit = unit;
  }

  static <T> Sample of(List<T> rounds, ToDoubleFunction<T> figure, String unit) {
    Sample sample = new Sample(unit);
    rounds.forEach(round -> sample.add(figure.applyAsDouble(round)));
    return sample;
  }

  void add(double value) {
    sorted.add(value);
    Collections.sort(sorted);
  }

  double median() {
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  static String digits(double value, int count) {
    return new BigDecimal(value).round(new MathContext(count)).toPlainString();
  }

  @Override
  public String toString() {
    return "%s %s (%s to %s)"
        .formatted(
            digits(median(), 3),
            unit,
            digits(sorted.get(0), 3),
            digits(sorted.get(sorted.size() - 1), 3));
  }
}
