package deliberate.internal.cli.runs;

import deliberate.internal.check.RunSelection;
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
          "Only runs with a call or outcome that is success, failure, blocked or unknown. `runs`"
              + " also takes allowed, held, denied, approved, rejected and the console's others.")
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

  RunSelection selection() {
    TimeRange times = times();
    return new RunSelection(statuses, times.since(), times.until());
  }

  TimeRange times() {
    Instant now = Instant.now();
    return TimeRange.checked(
        since == null ? null : TimeParser.since(since, now),
        until == null ? null : TimeParser.until(until, now));
  }
}
