package deliberate.internal.decision;

/** By how much a weak signal lowers the judge's own confidence. */
public final class ConfidenceFactor {
  /** What is left of the confidence when one signal is at its worst. */
  private static final double FLOOR = 0.6;

  private ConfidenceFactor() {}

  public static double of(double signal) {
    return FLOOR + (1 - FLOOR) * signal;
  }
}
