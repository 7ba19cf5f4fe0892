package deliberate.decision;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;

/** How often each tenth of confidence turned out right. It only reports, and authorises nothing. */
public final class Calibration {
  private static final int BINS = 10;

  /** A judge's confidence, and whether its choice was right. */
  public record Sample(double confidence, boolean right) {
    public Sample {
      check(confidence);
    }
  }

  /** The samples in one tenth. */
  public interface Bin {
    int count();

    /** Their mean confidence. */
    double confidence();

    /** The share that was right. */
    double accuracy();
  }

  private record Tenth(int count, double confidenceSum, int right) implements Bin {
    @Override
    public double confidence() {
      return confidenceSum / Math.max(1, count);
    }

    @Override
    public double accuracy() {
      return (double) right / Math.max(1, count);
    }
  }

  private final List<Tenth> bins;
  private final double squaredErrors;

  private Calibration(List<Tenth> bins, double squaredErrors) {
    this.bins = bins;
    this.squaredErrors = squaredErrors;
  }

  public static Calibration fit(List<Sample> samples) {
    Calibration fitted = new Calibration(Collections.nCopies(BINS, new Tenth(0, 0, 0)), 0);
    for (Sample sample : samples) {
      fitted = fitted.with(sample);
    }
    return fitted;
  }

  /** A calibration that counts this decision too, if it has been evaluated. */
  public Calibration plus(DecisionResult<String> result) {
    return result.expected() == null
        ? this
        : with(new Sample(result.confidenceDetail().raw(), wasRight(result)));
  }

  private Calibration with(Sample sample) {
    int at = binOf(sample.confidence());
    int right = sample.right() ? 1 : 0;
    Tenth was = bins.get(at);
    List<Tenth> after = new ArrayList<>(bins);
    after.set(
        at, new Tenth(was.count + 1, was.confidenceSum + sample.confidence(), was.right + right));
    return new Calibration(after, squaredErrors + Math.pow(sample.confidence() - right, 2));
  }

  /** Whether the judge made the expected choice, before any override. */
  static boolean wasRight(DecisionResult<String> result) {
    String judged = result.hitl() == null ? result.decision() : result.hitl().proposed();
    return judged.equals(result.expected());
  }

  /** The ten, lowest first. */
  public List<Bin> bins() {
    return List.copyOf(bins);
  }

  public int samples() {
    return bins.stream().mapToInt(Bin::count).sum();
  }

  /** Expected calibration error: the gap between a bin's confidence and accuracy, by its count. */
  public double ece() {
    double gaps = bins.stream().mapToDouble(bin -> Math.abs(bin.confidenceSum - bin.right)).sum();
    return gaps / Math.max(1, samples());
  }

  /** The mean squared gap between a confidence and 1 if right, else 0. */
  public double brier() {
    return squaredErrors / Math.max(1, samples());
  }

  /** The accuracy of this confidence's bin; empty if no sample fell in it. */
  public OptionalDouble apply(double confidence) {
    check(confidence);
    Bin bin = bins.get(binOf(confidence));
    return bin.count() == 0 ? OptionalDouble.empty() : OptionalDouble.of(bin.accuracy());
  }

  private static int binOf(double confidence) {
    return Math.min(BINS - 1, (int) (confidence * BINS));
  }

  private static void check(double confidence) {
    if (!(confidence >= 0 && confidence <= 1)) {
      throw DecisionException.invalid("a confidence must be from 0 to 1, not " + confidence);
    }
  }
}
