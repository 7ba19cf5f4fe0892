package deliberate.internal.cli.runs;

import deliberate.internal.check.RunSelection;
import deliberate.internal.index.StatusFilter;
import deliberate.internal.record.RunSource;
import deliberate.internal.story.CallStories;
import deliberate.internal.story.StoryLookup;
import deliberate.internal.text.TimeParser;
import deliberate.internal.text.TimeRange;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that pick whole runs. */
final class SelectionOptions {
  @Option(
      names = "--status",
      paramLabel = "S",
      split = ",",
      description =
          "Only runs with a call or outcome of this status: allowed, held, denied, approved, rejected, success, failure, or another that the console filters by.")
  List<String> statuses = new ArrayList<>();

  @Option(
      names = "--since",
      paramLabel = "T",
      description =
          "Only runs from then on: today, 09:00, 2026-04-01 or 7d. UTC, unless a zone is given.")
  @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "T",
      description = "Only runs up to then. A day or a minute is taken whole.")
  @Nullable String until;

  List<StatusFilter> statuses() {
    return statuses.stream().map(StatusFilter::parse).toList();
  }

  RunSelection selection(RunSource source, StoryLookup lookup) {
    List<StatusFilter> wanted = statuses();
    CallStories stories = new CallStories(source, lookup);
    TimeRange times = times();
    return new RunSelection(
        wanted.stream().map(status -> status.value).toList(),
        run -> new NameOptions().takes(source, run.name(), wanted, stories),
        times.since(),
        times.until());
  }

  TimeRange times() {
    Instant now = Instant.now();
    return TimeRange.checked(
        since == null ? null : TimeParser.since(since, now),
        until == null ? null : TimeParser.until(until, now));
  }
}
