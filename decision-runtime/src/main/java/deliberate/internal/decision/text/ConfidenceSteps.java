package deliberate.internal.decision.text;

import deliberate.decision.DecisionResult;
import deliberate.internal.decision.ConfidenceFactor;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How a confidence came about, worked out again from the components that its result stores. */
public final class ConfidenceSteps {
  private static final String JUDGE = "provider";

  private ConfidenceSteps() {}

  /** One line of the sum: what was found, what that does, and the confidence after it. */
  public record Step(String name, String finding, String effect, double after) {}

  public static List<Step> of(DecisionResult<String> result) {
    DecisionResult.Confidence confidence = result.confidenceDetail();
    Map<String, Double> components = confidence.components();
    List<Step> steps = new ArrayList<>();
    double value = components.getOrDefault(JUDGE, confidence.raw());
    steps.add(
        components.containsKey(JUDGE)
            ? new Step("the judge", source(confidence.type()), "", value)
            : new Step(
                "a rule", "It picked the choice outright, so no judge was asked.", "", value));
    for (Map.Entry<String, Double> signal : components.entrySet()) {
      if (!signal.getKey().equals(JUDGE)) {
        double factor = ConfidenceFactor.of(signal.getValue());
        value *= factor;
        String finding = finding(signal.getKey(), signal.getValue());
        steps.add(
            new Step(signal.getKey().replace('_', ' '), finding, "× " + figure(factor), value));
      }
    }
    if (confidence.calibrated()) {
      String finding =
          "The share of earlier decisions, about as sure as this one, that were right. The policy went by the figure above.";
      steps.add(new Step("calibration", finding, "", confidence.value()));
    }
    return steps;
  }

  /** To at most three places, and never rounded up to a threshold that it misses. */
  public static String figure(double value) {
    BigDecimal exact = BigDecimal.valueOf(value).setScale(9, RoundingMode.HALF_UP);
    BigDecimal shown = exact.setScale(3, RoundingMode.DOWN).stripTrailingZeros();
    return shown.setScale(Math.max(2, shown.scale()), RoundingMode.UNNECESSARY).toPlainString();
  }

  private static String source(DecisionResult.Confidence.Type type) {
    return switch (type) {
      case HEURISTIC -> "The best choice's score on the evidence.";
      case ENSEMBLE -> "The mean of what the members put behind the winner.";
      case SELF_REPORTED -> "How sure the model said that it was.";
      case PROVIDER, CALIBRATED -> "How sure the provider was.";
    };
  }

  private static String finding(String component, double signal) {
    String words =
        switch (component) {
          case "separation" ->
              signal >= 1
                  ? "The choice is well clear of the runner-up"
                  : signal > 0
                      ? "The choice's lead over the runner-up is small"
                      : "The choice has no lead over the runner-up";
          case "evidence_coverage" ->
              signal >= 1
                  ? "The state gave all of the evidence"
                  : signal > 0
                      ? "The state gave only some of the evidence"
                      : "The state gave none of the evidence";
          case "critic_agreement" ->
              signal >= 1
                  ? "The critic confirmed the choice"
                  : signal > 0 ? "The critic was inconclusive" : "The critic challenged the choice";
          default -> "A signal from a later release";
        };
    return words + " (" + figure(signal) + ").";
  }
}
