package deliberate.internal.cli.runs;

import deliberate.internal.check.RunSelection;
import deliberate.internal.text.TimeParser;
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
          "Only runs with a fork or outcome that is success, failure, blocked or unknown.")
  List<String> statuses = new ArrayList<>();

  @Option(
      names = "--since",
      paramLabel = "T",
      description = "Only runs from then on: 2026-04-01, a timestamp (UTC by default) or 7d.")
  @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "T",
      description = "Only runs up to then. A date takes in its whole day.")
  @Nullable String until;

  RunSelection selection() {
    return new RunSelection(
        statuses,
        since == null ? null : TimeParser.since(since, Instant.now()),
        until == null ? null : TimeParser.until(until, Instant.now()));
  }
}
