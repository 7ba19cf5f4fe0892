package deliberate.internal.console.decisions;

import deliberate.decision.DecisionResult;
import deliberate.internal.decision.text.ResultDescription;
import deliberate.internal.text.VisibleText;
import java.util.List;
import java.util.Set;

/** The lines of a result's description that say why it chose as it did. */
public final class ResultFacts {
  private static final Set<String> LABELS =
      Set.of("route", "reasoning", "evidence", "ruled out", "critic", "shadow", "cost");
  private static final int MOST_CHARS = 2_100;

  private ResultFacts() {}

  public static List<ResultDescription.Line> of(DecisionResult<String> result) {
    return ResultDescription.of(result).stream()
        .filter(line -> LABELS.contains(line.label()))
        .map(
            line ->
                new ResultDescription.Line(line.label(), VisibleText.clip(line.text(), MOST_CHARS)))
        .toList();
  }
}
