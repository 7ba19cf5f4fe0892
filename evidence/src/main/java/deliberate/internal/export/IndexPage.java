package deliberate.internal.export;

import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunReport;
import deliberate.internal.html.Templates;
import deliberate.internal.replay.RunSummary;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.Tone;
import deliberate.internal.text.VisibleText;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A page of a pack's list: the totals, then a row for each run. The totals are known last, so the
 * rows wait in a file, one to a line.
 */
public record IndexPage(
    long runs,
    long invalidRuns,
    RunCounts total,
    List<Row> rows,
    @Nullable String older,
    @Nullable String newer) {
  static final String NAME = "index.html";

  /** A browser takes long over a table of more. */
  private static final int ROWS = 2_000;

  /** Between a row's fields in that file. A tab inside a field is spelled out. */
  private static final String SEPARATOR = "\t";

  /** One run. */
  public record Row(
      String link,
      String title,
      String timeAndId,
      String tone,
      String stopped,
      String stoppedBy,
      String chainTone,
      String chain) {
    private static Row parse(String line) {
      String[] f = line.split(SEPARATOR, -1);
      return new Row(f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7]);
    }
  }

  /** Fine only if nothing in the pack was stopped, failed or is damaged. */
  public Tone tone() {
    if (total.blocked() + invalidRuns > 0) {
      return Tone.STOPPED;
    }
    return total.failed() + total.failedRuns() + total.wouldHaveStopped() > 0
        ? Tone.FAILED
        : Tone.FINE;
  }

  /** The line for a run whose replay is the file {@code page}. */
  static String line(RunSummary summary, String page) {
    RunReport run = summary.run();
    RunCounts counts = run.counts();
    return Stream.of(
            Templates.segment(page),
            run.task().isBlank() ? run.id() : VisibleText.clip(summary.task(), 100),
            ReadableNumbers.time(counts.first()) + " · " + run.id(),
            (counts.blocked() == 0 && summary.tone() == Tone.FINE ? Tone.UNKNOWN : summary.tone())
                .cssClass(),
            counts.forks() == 0 ? "no calls" : counts.blocked() + " of " + counts.forks(),
            VisibleText.clip(stops(summary), 100),
            run.integrity().tone.cssClass(),
            run.integrity().word())
        .map(VisibleText::line)
        .collect(Collectors.joining(SEPARATOR, "", "\n"));
  }

  /** Whether the run failed, what became of its stopped calls, and what stopped them. */
  private static String stops(RunSummary summary) {
    RunCounts counts = summary.run().counts();
    return Stream.of(
            counts.failedRuns() > 0 ? "the run failed" : "",
            counts.failed() > 0 ? ReadableNumbers.count(counts.failed(), "call") + " failed" : "",
            counts.unreadable() > 0
                ? ReadableNumbers.count(counts.unreadable(), "unreadable line")
                : "",
            summary.stops().stream()
                .map(RunSummary.Stop::state)
                .distinct()
                .collect(Collectors.joining(", ")),
            String.join(", ", counts.of(RunCounts.Topic.STOPPED_BY).names()))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(" · "));
  }

  /** The page that lists the run at this place in the pack, counted from 0. */
  static String nameFor(long run) {
    return run < ROWS ? NAME : "index-" + (run / ROWS + 1) + ".html";
  }

  static boolean mayBeNamed(String name) {
    return name.matches("(?i)index(-\\d+)?\\.html");
  }

  /**
   * Writes the pages, and returns their names. {@code rows} is a file of what {@link #line} gave.
   */
  static List<String> write(Path folder, long runs, long invalidRuns, RunCounts total, Path rows)
      throws IOException {
    List<String> names = new ArrayList<>();
    try (BufferedReader lines = Files.newBufferedReader(rows)) {
      for (long first = 0; first < runs; first += ROWS) {
        IndexPage page =
            new IndexPage(
                runs,
                invalidRuns,
                total,
                lines.lines().limit(ROWS).map(Row::parse).toList(),
                first == 0 ? null : nameFor(first - ROWS),
                first + ROWS >= runs ? null : nameFor(first + ROWS));
        try (Writer out = Files.newBufferedWriter(folder.resolve(nameFor(first)))) {
          Templates.write(Templates.fill("export/packIndex.jte", Map.of("page", page)), out);
        }
        names.add(nameFor(first));
      }
    }
    return names;
  }
}
