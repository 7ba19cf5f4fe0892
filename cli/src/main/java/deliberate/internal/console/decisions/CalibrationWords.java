package deliberate.internal.console.decisions;

import deliberate.decision.Calibration;
import deliberate.internal.text.ReadableNumbers;

/** What a calibration means, for a reader who has not met the word. */
public record CalibrationWords(Calibration calibration) {
  private static final int FEW = 30;
  private static final double CLOSE = 0.05;

  public String finding() {
    double right = 0;
    double confidence = 0;
    for (Calibration.Bin bin : calibration.bins()) {
      right += bin.accuracy() * bin.count();
      confidence += bin.confidence() * bin.count();
    }
    int samples = calibration.samples();
    double gap = (confidence - right) / samples;
    return "The judge was right in %d of %s (%s), with a mean confidence of %s. %s%s"
        .formatted(
            Math.round(right),
            ReadableNumbers.count(samples, "evaluated decision"),
            percent(right / samples),
            percent(confidence / samples),
            verdict(gap),
            samples < FEW ? " With fewer than " + FEW + ", this is only a hint." : "");
  }

  private String verdict(double gap) {
    if (calibration.ece() <= CLOSE) {
      return "So its confidence has matched its results.";
    }
    if (Math.abs(gap) <= CLOSE) {
      return "So it has been too sure at some levels of confidence, and too modest at others.";
    }
    return gap > 0 ? "So it has been too sure." : "So it has been too modest.";
  }

  private static String percent(double share) {
    return Math.round(share * 100) + "%";
  }
}
