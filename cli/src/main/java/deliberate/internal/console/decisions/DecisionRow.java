package deliberate.internal.console.decisions;

import deliberate.decision.DecisionResult;
import deliberate.internal.decision.text.ConfidenceSteps;
import deliberate.internal.json.Json;
import deliberate.internal.record.CallState;
import deliberate.internal.text.VisibleText;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** A decision in a list. It keeps only short text, however large the decision is. */
public record DecisionRow(
    String id,
    Instant at,
    StatusBadge badge,
    String objective,
    String choice,
    String evidence,
    String why,
    String definition) {
  private static final int MOST_CHARS = 300;

  static DecisionRow of(DecisionStory story) {
    DecisionResult<String> result = story.result();
    String choice =
        story.isOverridden()
            ? story.choice() + ", in place of " + story.judged()
            : story.choice()
                + ", with a confidence of "
                + ConfidenceSteps.figure(result.confidence());
    return new DecisionRow(
        result.id(),
        result.provenance().at(),
        story.badge(),
        clipped(result.provenance().objective()),
        clipped(choice),
        clipped(evidence(result)),
        clipped(why(story)),
        clipped(Objects.requireNonNullElse(result.provenance().name(), "")));
  }

  private static String evidence(DecisionResult<String> result) {
    return result.evidence().stream()
        .filter(one -> one.gap() == null)
        .map(one -> one.key() + ": " + Json.write(one.value()))
        .collect(Collectors.joining(", "));
  }

  /** What followed the policy's word, or its reason while nothing has. */
  private static String why(DecisionStory story) {
    List<String> events = story.events();
    boolean awaitsReview =
        story.answers().stream().anyMatch(one -> one.state() == CallState.HELD && !one.atGate());
    if (events.isEmpty() || awaitsReview) {
      return story.badge().equals(StatusBadge.COMPLETED) ? "" : story.result().policy().reason();
    }
    return events.stream()
        .map(one -> one.replaceFirst("[.]$", ""))
        .collect(Collectors.joining(". "));
  }

  private static String clipped(String text) {
    return VisibleText.clip(text, MOST_CHARS);
  }
}
