package deliberate.decision;

import java.util.ArrayList;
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

  private record Tenth(int count, double confidence, double accuracy) implements Bin {}

  private final List<Bin> bins;
  private final double ece;
  private final double brier;

  private Calibration(List<Bin> bins, double ece, double brier) {
    this.bins = bins;
    this.ece = ece;
    this.brier = brier;
  }

  public static Calibration fit(List<Sample> samples) {
    int[] counts = new int[BINS];
    double[] confidence = new double[BINS];
    double[] right = new double[BINS];
    double squares = 0;
    for (Sample sample : samples) {
      int bin = binOf(sample.confidence());
      double truth = sample.right() ? 1 : 0;
      counts[bin]++;
      confidence[bin] += sample.confidence();
      right[bin] += truth;
      squares += Math.pow(sample.confidence() - truth, 2);
    }
    List<Bin> bins = new ArrayList<>();
    double gaps = 0;
    for (int i = 0; i < BINS; i++) {
      int count = Math.max(1, counts[i]);
      bins.add(new Tenth(counts[i], confidence[i] / count, right[i] / count));
      gaps += Math.abs(confidence[i] - right[i]);
    }
    int total = Math.max(1, samples.size());
    return new Calibration(List.copyOf(bins), gaps / total, squares / total);
  }

  /** The ten, lowest first. */
  public List<Bin> bins() {
    return bins;
  }

  public int samples() {
    return bins.stream().mapToInt(Bin::count).sum();
  }

  /** Expected calibration error: the gap between a bin's confidence and accuracy, by its count. */
  public double ece() {
    return ece;
  }

  /** The mean squared gap between a confidence and 1 if right, else 0. */
  public double brier() {
    return brier;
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
