package deliberate.internal.replay;

import deliberate.internal.check.RunReport;
import deliberate.internal.html.Templates;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import deliberate.internal.text.VisibleText;
import gg.jte.Content;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run as one page with no script: first what was stopped and why, then every fork.
 *
 * @param stops the first few calls that were stopped or, if none was, that would have been
 * @param timeline read from the run as the page is written, once
 */
public record ReplayPage(RunReport run, List<Stop> stops, Iterable<TimelineEntry> timeline) {
  private static final int MAX_STOPPED_ON_TOP = 8;

  /** A link from the top of the page to a fork. */
  public record Stop(long number, String call, @Nullable String why) {}

  /** Writes the whole page; {@code indexLink} is where "All runs" leads, or empty. */
  public static void write(RunSource source, RunReport run, String indexLink, Writer out)
      throws IOException {
    Templates.write(
        Templates.fill(
            "replay/replayFile.jte",
            Map.of("run", run, "indexLink", indexLink, "replay", body(source, run))),
        out);
  }

  /** Only what goes inside {@code main}, for a page with a layout of its own. */
  @SuppressWarnings("StreamToIterable") // The template walks the timeline once.
  public static Content body(RunSource source, RunReport run) {
    return out -> {
      try {
        List<Stop> stops = stops(source, run);
        try (RunReader reader = RunReader.full(source.open(run.name()))) {
          ReplayPage page = new ReplayPage(run, stops, entries(reader, run)::iterator);
          Templates.fill("replay/replay.jte", Map.of("page", page)).writeTo(out);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  public String task() {
    return run.task().isEmpty()
        ? "(no task)"
        : VisibleText.clip(run.task().replaceAll("\\s+", " "), 160);
  }

  public String tone() {
    if (run.counts().blocked() > 0) {
      return "stopped";
    }
    return flagged(run) + run.counts().failed() > 0 ? "held" : "fine";
  }

  public long moreStops() {
    return flagged(run) - stops.size();
  }

  private static long flagged(RunReport run) {
    return run.counts().blocked() > 0 ? run.counts().blocked() : run.counts().wouldHaveStopped();
  }

  private static List<Stop> stops(RunSource source, RunReport run) throws IOException {
    if (flagged(run) == 0) {
      return List.of();
    }
    boolean blocked = run.counts().blocked() > 0;
    try (RunReader reader = RunReader.full(source.open(run.name()))) {
      return entries(reader, run)
          .filter(entry -> entry.line().isFork())
          .filter(fork -> blocked ? fork.line().isBlocked() : fork.line().wouldHaveStopped())
          .limit(Math.min(flagged(run), MAX_STOPPED_ON_TOP))
          .map(fork -> new Stop(fork.number(), fork.call(), fork.why()))
          .toList();
    }
  }

  private static Stream<TimelineEntry> entries(RunReader reader, RunReport run) {
    AtomicLong forks = new AtomicLong();
    return reader
        .records()
        .map(line -> new TimelineEntry(run, line, line.isFork() ? forks.incrementAndGet() : 0));
  }
}
