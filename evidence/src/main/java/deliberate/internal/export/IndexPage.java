package deliberate.internal.export;

import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunReport;
import deliberate.internal.html.Templates;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A pack's first page: its totals, then a row for each run. The totals are known last, so the rows
 * wait in a file, one to a line.
 */
public record IndexPage(long runs, RunCounts total, Iterable<Row> rows) {
  static final String NAME = "index.html";

  /** Between a row's fields in that file. A tab inside a field is spelled out. */
  private static final String SEPARATOR = "\t";

  /** One run. */
  public record Row(
      String link,
      String title,
      String timeAndId,
      long blocked,
      long forks,
      String stoppedBy,
      String chainTone,
      String chain) {
    private static Row parse(String line) {
      String[] f = line.split(SEPARATOR, -1);
      return new Row(
          f[0], f[1], f[2], Long.parseLong(f[3]), Long.parseLong(f[4]), f[5], f[6], f[7]);
    }
  }

  /** The line for a run whose replay is the file {@code page}. */
  static String line(RunReport run, String page) {
    RunCounts counts = run.counts();
    return Stream.of(
            Templates.segment(page),
            run.task().isBlank()
                ? run.id()
                : VisibleText.clip(run.task().replaceAll("\\s+", " "), 100),
            ReadableNumbers.time(counts.first()) + " · " + run.id(),
            Long.toString(counts.blocked()),
            Long.toString(counts.forks()),
            VisibleText.clip(String.join(", ", counts.of(RunCounts.Topic.STOPPED_BY).names()), 100),
            run.integrity().tone.cssClass(),
            run.integrity().word())
        .map(VisibleText::line)
        .collect(Collectors.joining(SEPARATOR, "", "\n"));
  }

  /** {@code rows} is a file of what {@link #line} gave. */
  @SuppressWarnings("StreamToIterable") // The template walks the rows once.
  static void write(Path file, long runs, RunCounts total, Path rows) throws IOException {
    try (Writer out = Files.newBufferedWriter(file);
        Stream<String> lines = Files.lines(rows)) {
      IndexPage page = new IndexPage(runs, total, lines.map(Row::parse)::iterator);
      Templates.write(Templates.fill("export/packIndex.jte", Map.of("page", page)), out);
    }
  }
}
