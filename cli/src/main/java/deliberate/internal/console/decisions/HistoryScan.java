package deliberate.internal.console.decisions;

import deliberate.decision.Calibration;
import deliberate.decision.DecisionResult;
import deliberate.internal.console.decisions.NewestDecisions.Position;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * All that the history's page shows, gathered in one pass. Its size does not grow with the history.
 */
public final class HistoryScan {
  private static final int PAGE_ROWS = 50;
  private static final int MOST_DAYS = 14;
  private static final int MOST_DEFINITIONS = 200;

  /** The matching decisions of one day, in UTC. */
  public record Day(LocalDate date, long made, double confidenceSum, long held, long overridden) {
    public double meanConfidence() {
      return confidenceSum / made;
    }

    private Day plus(Day more) {
      return new Day(
          date,
          made + more.made,
          confidenceSum + more.confidenceSum,
          held + more.held,
          overridden + more.overridden);
    }
  }

  private final DecisionFilter filter;
  private final @Nullable Position before;
  private final DecisionAnswers answers;
  private final NewestDecisions page;
  private final TreeMap<LocalDate, Day> days = new TreeMap<>();
  private final TreeSet<String> definitions = new TreeSet<>();
  private Calibration calibration = Calibration.fit(List.of());
  private long stored;
  private long matches;

  HistoryScan(DecisionFilter filter, @Nullable Position before, DecisionAnswers answers) {
    this.filter = filter;
    this.before = before;
    this.answers = answers;
    page = new NewestDecisions(PAGE_ROWS, answers);
  }

  void add(DecisionResult<String> result) {
    stored++;
    if (result.provenance().name() != null && definitions.size() < MOST_DEFINITIONS) {
      definitions.add(result.provenance().name());
    }
    DecisionStory story = filter.mayTake(result) ? answers.tell(result) : null;
    if (story == null || !filter.takes(story)) {
      return;
    }
    matches++;
    calibration = calibration.plus(result);
    LocalDate date = LocalDate.ofInstant(result.provenance().at(), ZoneOffset.UTC);
    int held = story.answers().isEmpty() ? 0 : 1;
    Day one = new Day(date, 1, result.confidenceDetail().raw(), held, story.isOverridden() ? 1 : 0);
    days.merge(date, one, Day::plus);
    if (days.size() > MOST_DAYS) {
      days.pollFirstEntry();
    }
    if (before == null || Position.of(result).compareTo(before) < 0) {
      page.offer(story);
    }
  }

  public DecisionFilter filter() {
    return filter;
  }

  public long stored() {
    return stored;
  }

  public long matches() {
    return matches;
  }

  public List<DecisionRow> rows() {
    return page.rows();
  }

  /** Where the next page goes on; null on the last. */
  public @Nullable String next() {
    return page.next();
  }

  /** The latest days that have a match, newest first. */
  public Collection<Day> days() {
    return days.descendingMap().values();
  }

  public Calibration calibration() {
    return calibration;
  }

  /** Names to suggest, from all of the tenant's decisions. */
  public Collection<String> definitions() {
    return definitions;
  }
}
