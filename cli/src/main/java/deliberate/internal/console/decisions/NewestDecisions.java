package deliberate.internal.console.decisions;

import deliberate.decision.DecisionResult;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps the newest few of the decisions that it is shown, in whatever order they come. */
final class NewestDecisions {
  /** A decision's place in the history. Its text is the address of the page that follows it. */
  record Position(Instant at, String id) implements Comparable<Position> {
    private static final Comparator<Position> ORDER =
        Comparator.comparing(Position::at).thenComparing(Position::id);

    static Position of(DecisionResult<String> result) {
      return new Position(result.provenance().at(), result.id());
    }

    static Position parse(String text) {
      if (!text.matches("\\d{1,15}\\.\\w+")) {
        throw new IllegalArgumentException(
            "this address names no page of the history; search again");
      }
      String[] parts = text.split("\\.", -1);
      return new Position(Instant.ofEpochMilli(Long.parseLong(parts[0])), parts[1]);
    }

    String text() {
      return at.toEpochMilli() + "." + id;
    }

    @Override
    public int compareTo(Position other) {
      return ORDER.compare(this, other);
    }
  }

  private final int most;
  private final DecisionAnswers answers;
  private final TreeMap<Position, Kept> rows = new TreeMap<>();
  private long offered;

  private record Kept(DecisionRow row, boolean namesAPerson) {}

  NewestDecisions(int most, DecisionAnswers answers) {
    this.most = most;
    this.answers = answers;
  }

  void offer(DecisionStory story) {
    offered++;
    Position position = Position.of(story.result());
    if (rows.size() < most || position.compareTo(rows.firstKey()) > 0) {
      boolean namesAPerson = story.answers().stream().anyMatch(answer -> answer.by() != null);
      rows.put(position, new Kept(DecisionRow.of(story), namesAPerson));
      if (rows.size() > most) {
        rows.pollFirstEntry();
      }
    }
  }

  /** Newest first. */
  List<DecisionRow> rows() {
    return rows.descendingMap().values().stream()
        .map(kept -> kept.namesAPerson ? answers.inFull(kept.row) : kept.row)
        .toList();
  }

  long offered() {
    return offered;
  }

  /** Where the older ones go on; null if there are none. */
  @Nullable String next() {
    return offered > most ? rows.firstKey().text() : null;
  }
}
