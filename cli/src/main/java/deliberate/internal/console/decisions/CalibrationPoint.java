package deliberate.internal.console.decisions;

import deliberate.decision.Calibration;
import deliberate.internal.text.ReadableNumbers;
import java.util.List;

/** A bin of a calibration, on the plot of accuracy against confidence. */
public record CalibrationPoint(long x, long y, long radius, String title) {
  private static final int PLOT = 200;

  public static List<CalibrationPoint> of(Calibration calibration) {
    return calibration.bins().stream()
        .filter(bin -> bin.count() > 0)
        .map(bin -> of(bin, calibration.samples()))
        .toList();
  }

  private static CalibrationPoint of(Calibration.Bin bin, long samples) {
    String right = Math.round(bin.accuracy() * bin.count()) + " right, of " + bin.count();
    return new CalibrationPoint(
        Math.round(bin.confidence() * PLOT),
        Math.round((1 - bin.accuracy()) * PLOT),
        3 + Math.round(6 * Math.sqrt((double) bin.count() / samples)),
        right + " at about " + ReadableNumbers.fraction(bin.confidence()));
  }
}
