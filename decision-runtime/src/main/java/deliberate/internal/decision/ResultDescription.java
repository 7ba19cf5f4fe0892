package deliberate.internal.decision;

import deliberate.api.Alternative;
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
  private ResultDescription() {}

  /** One line. */
  public record Fact(String label, String text) {}

  public static List<Fact> of(DecisionResult<String> result) {
    List<Fact> facts = new ArrayList<>();
    add(
        facts,
        "confidence",
        result.confidence() + " (" + ChoiceNames.keyword(result.confidenceDetail().type()) + ")");
    add(facts, "policy", ChoiceNames.keyword(result.policy().outcome()), result.policy().reason());
    add(
        facts,
        "route",
        ChoiceNames.keyword(result.risk())
            + " risk, "
            + ChoiceNames.keyword(result.strategy())
            + ", by "
            + result.provider());
    add(facts, "reasoning", result.reasoning());
    for (DecisionResult.Evidence one : result.evidence()) {
      add(facts, "evidence", one.key(), one.gap() != null ? one.gap() : Json.write(one.value()));
    }
    for (Alternative lost : result.alternatives()) {
      add(facts, "ruled out", lost.action(), lost.rejectedReason());
    }
    if (result.critic() != null) {
      add(
          facts,
          "critic",
          ChoiceNames.keyword(result.critic().verdict()),
          result.critic().reason());
    }
    DecisionResult.Review review = result.hitl();
    if (review != null) {
      String by = review.actor() == null ? "" : " by " + review.actor();
      add(facts, "review", review.state() + by + " (" + review.approvalId() + ")", review.reason());
    }
    DecisionResult.Execution execution = result.execution();
    if (execution.requested() || execution.detail() != null) {
      String outcome = Objects.requireNonNullElse(execution.outcome(), "not run");
      add(facts, "execution", execution.capability(), outcome, execution.detail());
    }
    add(facts, "receipt", execution.receiptId());
    for (DecisionResult.Shadow shadow : result.shadows()) {
      add(facts, "shadow", shadow.provider(), shadow.decision(), shadow.error());
    }
    DecisionResult.Cost cost = result.cost();
    if (cost.inputTokens() + cost.outputTokens() > 0) {
      String price =
          cost.usd() == null ? "" : ", $" + BigDecimal.valueOf(cost.usd()).toPlainString();
      add(
          facts,
          "cost",
          cost.inputTokens() + " tokens in, " + cost.outputTokens() + " out" + price);
    }
    add(facts, "expected", result.expected());
    add(facts, "id", result.id());
    return facts;
  }

  private static void add(List<Fact> facts, String label, @Nullable String... parts) {
    String text = Stream.of(parts).filter(Objects::nonNull).collect(Collectors.joining(": "));
    if (!text.isEmpty()) {
      facts.add(new Fact(label, text));
    }
  }
}
