package deliberate.internal.console.runs;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunReport;
import deliberate.internal.index.RunFilter;
import deliberate.internal.index.StatusFilter;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunSource;
import deliberate.internal.replay.ToldCall;
import deliberate.internal.story.CallStories;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a filter takes of one run, from one checked reading of it.
 *
 * @param pick the matching line that most deserves a look, or null if none matches
 * @param calls how many of its forks match
 * @param latest the time of its latest matching line
 * @param standsAlone whether no other run has a say in the pick
 */
record RunMatch(
    RunReport report,
    @Nullable Pick pick,
    long calls,
    @Nullable Instant latest,
    boolean standsAlone) {
  /** Only so many of a run's latest holds are followed to their ends. */
  private static final int HOLDS = 10;

  /** {@code fork} counts the forks up to this line. */
  record Pick(ToldCall told, long fork) {
    private int weight() {
      if (!told.line().isFork()) {
        return told.line().isSeal() ? 0 : 1;
      }
      return switch (told.tone()) {
        case FINE -> told.line().has(RecordField.APPROVAL_ID) ? 3 : 2;
        case UNKNOWN -> 4;
        case FAILED -> 5;
        case HELD -> 6;
        case STOPPED -> 7;
      };
    }

    /** Of equals the latest is kept, so that a growing run shows its news. */
    private Pick orWeightier(@Nullable Pick other) {
      if (other == null) {
        return this;
      }
      int difference = other.weight() - weight();
      return difference > 0 || (difference == 0 && other.fork > fork) ? other : this;
    }

    private Pick withStory(String run, CallStories stories) {
      return new Pick(ToldCall.of(run, told.line(), stories), fork);
    }
  }

  static RunMatch read(RunSource source, String name, RunFilter filter, CallStories stories)
      throws IOException {
    Lines lines = new Lines(filter.linesOf(name, stories));
    RunReport report = RunChecker.check(source, name, lines::add);
    Pick best = lines.best;
    for (Pick hold : lines.holds) {
      best = hold.withStory(name, stories).orWeightier(best);
    }
    if (best != null && best.told().story() == null) {
      best = best.withStory(name, stories);
    }
    boolean standsAlone = lines.holds.isEmpty() && (best == null || best.told().story() == null);
    return new RunMatch(report, best, lines.calls, lines.latest, standsAlone);
  }

  private static final class Lines {
    private final Predicate<ParsedRecord> filter;
    private final Deque<Pick> holds = new ArrayDeque<>();
    private @Nullable Pick best;
    private @Nullable Instant latest;
    private long forks;
    private long calls;

    Lines(Predicate<ParsedRecord> filter) {
      this.filter = filter;
    }

    void add(RunLine read) {
      ParsedRecord line = read.entry();
      forks += line != null && line.isFork() ? 1 : 0;
      if (line == null || !filter.test(line)) {
        return;
      }
      calls += line.isFork() ? 1 : 0;
      Instant time = line.time();
      latest = time != null && (latest == null || time.isAfter(latest)) ? time : latest;
      Pick pick = new Pick(new ToldCall(line, null), forks);
      if (!StatusFilter.isHold(line)) {
        best = pick.orWeightier(best);
      } else if (holds.add(pick) && holds.size() > HOLDS) {
        holds.remove();
      }
    }
  }
}
