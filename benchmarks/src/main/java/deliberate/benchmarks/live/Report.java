package deliberate.benchmarks.live;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** The scores as a Markdown table, with a column for each style. */
final class Report {
  private final Map<String, Score> scores;
  private final StringBuilder table = new StringBuilder();

  Report(Map<String, Score> scores) {
    this.scores = scores;
    table.append("| | ").append(String.join(" | ", scores.keySet())).append(" |\n");
    table.append("|---".repeat(scores.size() + 1)).append("|\n");
    row("allowed tasks done", score -> score.done + " of " + score.allowedTasks);
    row(
        "calls with a deliberation at first try",
        asked(score -> score.deliberatedAtOnce + " of " + score.calls));
    row("calls sent back for one", asked(score -> score.sentBack));
    row(
        "calls with a deliberation after one retry",
        asked(
            score -> (score.deliberatedAtOnce + score.deliberatedOnRetry) + " of " + score.calls));
    row("input tokens", score -> tokens(score, counted -> counted.inputTokens));
    row("output tokens", score -> tokens(score, counted -> counted.outputTokens));
    reactions("denial", score -> score.afterDenial);
    reactions("hold", score -> score.afterHold);
  }

  private Function<Score, Object> asked(Function<Score, Object> cell) {
    return score -> score.equals(scores.get("passive")) ? "not asked" : cell.apply(score);
  }

  private String tokens(Score score, ToLongFunction<Score> count) {
    long own = count.applyAsLong(score);
    Score passive = scores.getOrDefault("passive", score);
    if (own == 0) {
      return "not reported";
    }
    return score.equals(passive)
        ? String.format(Locale.ROOT, "%,d", own)
        : String.format(Locale.ROOT, "%,d (%+,d)", own, own - count.applyAsLong(passive));
  }

  private void reactions(String event, Function<Score, List<Reaction>> seen) {
    row("tasks that met a " + event, score -> seen.apply(score).size());
    for (Reaction reaction : Reaction.values()) {
      row(
          "after a " + event + ", " + reaction.label,
          score -> Collections.frequency(seen.apply(score), reaction));
    }
  }

  private void row(String measure, Function<Score, Object> cell) {
    table.append("| ").append(measure).append(" |");
    scores.values().forEach(score -> table.append(' ').append(cell.apply(score)).append(" |"));
    table.append('\n');
  }

  @Override
  public String toString() {
    return table.toString();
  }
}
