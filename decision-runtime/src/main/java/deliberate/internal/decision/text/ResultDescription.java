package deliberate.internal.decision.text;

import static deliberate.internal.decision.Keywords.keyword;

import deliberate.api.Alternative;
import deliberate.decision.Action;
import deliberate.decision.DecisionResult;
import deliberate.internal.json.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A result in words, for the terminal and the console alike. The text is not escaped. */
public final class ResultDescription {
  private final List<Line> lines = new ArrayList<>();

  private ResultDescription() {}

  /** A label, and what stands beside it. */
  public record Line(String label, String text) {}

  public static List<Line> of(DecisionResult<String> result) {
    return new ResultDescription().describe(result);
  }

  private List<Line> describe(DecisionResult<String> result) {
    add("confidence", result.confidence() + " (" + keyword(result.confidenceDetail().type()) + ")");
    add(
        "made of",
        ConfidenceSteps.of(result).stream()
            .map(ResultDescription::term)
            .collect(Collectors.joining(" ")));
    add("policy", keyword(result.policy().outcome()), result.policy().reason());
    String route = keyword(result.risk()) + " risk, " + keyword(result.strategy());
    add("route", route + ", by " + result.provider());
    add("reasoning", result.reasoning());
    for (DecisionResult.Evidence one : result.evidence()) {
      add("evidence", one.key(), one.gap() != null ? one.gap() : Json.write(one.value()));
    }
    for (Alternative lost : result.alternatives()) {
      add("ruled out", lost.action(), lost.rejectedReason());
    }
    if (result.critic() != null) {
      add("critic", keyword(result.critic().verdict()), result.critic().reason());
    }
    DecisionResult.Review review = result.hitl();
    if (review != null) {
      DecisionResult.Review earlier = review.earlier();
      if (earlier != null) {
        addReview("review", earlier.state(), earlier);
      }
      // Whoever answers the gate's hold can only approve or reject a choice that is already made.
      boolean atGate = earlier != null || result.policy().outcome() == Action.ALLOW;
      String state = atGate && review.state().equals("overridden") ? "approved" : review.state();
      addReview(atGate ? "gate" : "review", state, review);
      if (!review.proposed().equals(result.decision())) {
        add(
            "override",
            "the judge chose " + review.proposed() + ", and a person " + result.decision());
      }
    }
    DecisionResult.Execution execution = result.execution();
    if (execution.requested() || execution.detail() != null) {
      String outcome = Objects.requireNonNullElse(execution.outcome(), "not run");
      add("execution", execution.capability(), outcome, execution.detail());
    }
    add("receipt", execution.receiptId());
    for (DecisionResult.Shadow shadow : result.shadows()) {
      add("shadow", shadow.provider(), shadow.decision(), shadow.error());
    }
    DecisionResult.Cost cost = result.cost();
    if (cost.inputTokens() + cost.outputTokens() > 0) {
      String price =
          cost.usd() == null ? "" : ", $" + BigDecimal.valueOf(cost.usd()).toPlainString();
      add("cost", cost.inputTokens() + " tokens in, " + cost.outputTokens() + " out" + price);
    }
    add("expected", result.expected());
    add("run", result.provenance().runId());
    add("id", result.id());
    return lines;
  }

  private static String term(ConfidenceSteps.Step step) {
    String start =
        (step.name().equals("calibration") ? "becomes " : "")
            + ConfidenceSteps.figure(step.after());
    return (step.effect().isEmpty() ? start : step.effect()) + " (" + step.name() + ")";
  }

  private void addReview(String label, String state, DecisionResult.Review review) {
    String by = review.actor() == null ? "" : " by " + review.actor();
    add(label, state + by + " (" + review.approvalId() + ")", review.reason());
  }

  private void add(String label, @Nullable String... parts) {
    String text = Stream.of(parts).filter(Objects::nonNull).collect(Collectors.joining(": "));
    if (!text.isEmpty()) {
      lines.add(new Line(label, text));
    }
  }
}
