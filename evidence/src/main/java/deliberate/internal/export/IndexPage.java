package deliberate.internal.export;

import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunReport;
import deliberate.internal.replay.Html;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.replay.ReplayPage;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** A pack's first page: its totals, then a row for each run. */
final class IndexPage {
  static final String NAME = "index.html";

  private IndexPage() {}

  static void row(Html html, RunReport run, String page) throws IOException {
    RunCounts tally = run.tally();
    html.add(
        "<tr><td><a href=\"{}\">{}</a><br><span class=\"meta\">{} · {}</span></td>",
        Html.segment(page),
        run.task().isBlank() ? run.id() : VisibleText.clip(run.task().replaceAll("\\s+", " "), 100),
        ReadableNumbers.time(tally.first()),
        run.id());
    html.add(
        "<td class=\"{}\"><b>{} of {}</b><br><span class=\"meta\">{}</span></td>",
        tally.blocked() > 0 ? "stopped" : "unknown",
        tally.blocked(),
        tally.forks(),
        VisibleText.clip(String.join(", ", tally.of(RunCounts.Topic.STOPPED_BY).names()), 100));
    html.add(
        "<td><span class=\"badge {}\">{}</span></td></tr>\n",
        ReplayPage.toneOf(run.integrity()),
        run.integrity().word());
  }

  /** {@code rows} is a file of what {@link #row} wrote. */
  static void write(Path file, long runs, RunCounts total, Path rows) throws IOException {
    try (Writer out = Files.newBufferedWriter(file);
        Reader written = Files.newBufferedReader(rows)) {
      Html html = new Html(out);
      html.begin("Export pack");
      html.add(
          "<h1>Export pack</h1><p class=\"meta\">{} · {} to {} UTC · README.txt says how to check"
              + " it</p><section class=\"banner {}\"><h2>{}</h2></section>\n",
          ReadableNumbers.count(runs, "run"),
          ReadableNumbers.time(total.first()),
          ReadableNumbers.time(total.last()),
          total.blocked() > 0 ? "stopped" : "fine",
          RecordDescription.headline(total));
      html.add("<table><tr><th>Run</th><th>Stopped</th><th>Chain</th></tr>\n");
      written.transferTo(out);
      html.add("</table>\n");
      html.end();
    }
  }
}
