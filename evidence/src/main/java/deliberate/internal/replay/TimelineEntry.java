package deliberate.internal.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.check.RunReport;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunReader;
import deliberate.internal.story.CallStories;
import deliberate.internal.story.StoryStep;
import deliberate.internal.text.VisibleText;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A line of a run, in a replay.
 *
 * @param problems what the check of the run found at this line
 */
public record TimelineEntry(StoryStep.Place place, RunLine line, List<String> problems) {
  private static final int MAX_EXCERPT = 200;

  /** Every line, whether or not it can be read, as it is asked for. */
  public static Stream<TimelineEntry> all(RunReader reader, RunReport run) {
    AtomicLong forks = new AtomicLong();
    Stream<RunLine> lines = reader.lines();
    if (run.overlongLine() > 0) {
      var unread = new RunLine(run.overlongLine(), new byte[0], "", null, List.of(), false);
      lines = Stream.concat(lines, Stream.of(unread));
    }
    return lines.map(
        line -> {
          boolean isFork = line.entry() != null && line.entry().isFork();
          long fork = isFork ? forks.incrementAndGet() : 0;
          var place = new StoryStep.Place(run.name(), line.number(), fork);
          return new TimelineEntry(place, line, run.problemsAt(line.number(), line.faults()));
        });
  }

  /** Null if the line cannot be read. */
  public @Nullable ToldCall told(CallStories stories) {
    ParsedRecord entry = line.entry();
    return entry == null ? null : ToldCall.of(place.run(), entry, stories);
  }

  /** What is wrong here, in a few words; null if nothing is. */
  public @Nullable String damage() {
    if (line.entry() == null) {
      return "Line " + line.number() + " cannot be read, and may have been a call";
    }
    if (problems.stream().anyMatch(problem -> problem.startsWith("broken chain"))) {
      return "The chain breaks here, at line " + line.number();
    }
    return problems.isEmpty() ? null : "Line " + line.number() + " is not a valid record";
  }

  /** The start of a line that cannot be read; else empty. */
  public String excerpt() {
    int length = line.entry() == null ? Math.min(line.bytes().length, 8 * MAX_EXCERPT) : 0;
    return VisibleText.clip(new String(line.bytes(), 0, length, UTF_8), MAX_EXCERPT);
  }
}
