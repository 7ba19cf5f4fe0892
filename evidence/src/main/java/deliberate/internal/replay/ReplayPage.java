package deliberate.internal.replay;

import deliberate.internal.check.RunIntegrity;
import deliberate.internal.check.RunProblem;
import deliberate.internal.check.RunReport;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A run as one page with no script: first what was stopped and why, then every fork. */
public final class ReplayPage {
  private static final int MAX_STOPPED_ON_TOP = 8;

  private final RunSource source;
  private final RunReport run;
  private final Html html;

  private ReplayPage(RunSource source, RunReport run, Html html) {
    this.source = source;
    this.run = run;
    this.html = html;
  }

  /** Writes the whole page; {@code indexLink} is where "All runs" leads, if anywhere. */
  public static void write(RunSource source, RunReport run, @Nullable String indexLink, Writer out)
      throws IOException {
    Html html = new Html(out);
    html.begin(RecordDescription.headline(run.tally()) + " · " + run.id());
    if (indexLink != null) {
      html.add("<nav><a href=\"{}\">← All runs</a></nav>\n", indexLink);
    }
    body(source, run, html);
    html.end();
  }

  /** Writes only what goes inside {@code main}, for a page with a frame of its own. */
  public static void body(RunSource source, RunReport run, Html html) throws IOException {
    ReplayPage page = new ReplayPage(source, run, html);
    page.header();
    page.stopped();
    page.timeline();
    page.warnings();
  }

  /** The class that colours a state of the chain. */
  public static String toneOf(RunIntegrity integrity) {
    return switch (integrity) {
      case SIGNED, SEALED -> "fine";
      case OPEN, UNCHAINED -> "unknown";
      case BROKEN -> "stopped";
    };
  }

  private void header() throws IOException {
    html.add(
        "<header><p class=\"meta\">{}</p><h1>{}</h1><p class=\"meta\">{}</p>",
        run.id(),
        run.task().isEmpty()
            ? "(no task)"
            : VisibleText.clip(run.task().replaceAll("\\s+", " "), 160),
        String.join(" · ", RecordDescription.setting(run)));
    html.add(
        "<p class=\"chain {}\">{}</p></header>\n",
        toneOf(run.integrity()),
        run.integrity().sentence());
    if (!run.valid()) {
      html.add("<section class=\"banner stopped\"><h2>This file fails validation</h2>");
      list(run.errors());
      html.add("</section>\n");
    }
  }

  private void stopped() throws IOException {
    long blocked = run.tally().blocked();
    long flagged = blocked > 0 ? blocked : run.tally().wouldHaveStopped();
    html.add(
        "<section class=\"banner {}\"><h2>{}</h2>",
        blocked > 0 ? "stopped" : flagged + run.tally().failed() > 0 ? "held" : "fine",
        RecordDescription.headline(run.tally()));
    long listed = 0;
    if (flagged > 0) {
      try (RunReader reader = RunReader.full(source.open(run.name()))) {
        long number = 0;
        for (RunLine line = reader.next();
            line != null && listed < Math.min(flagged, MAX_STOPPED_ON_TOP);
            line = reader.next()) {
          ParsedRecord fork = line.entry();
          if (fork != null && fork.isFork()) {
            number++;
            if (blocked > 0 ? fork.isBlocked() : fork.wouldHaveStopped()) {
              listed++;
              html.add(
                  "<a class=\"stop\" href=\"#fork-{}\"><span class=\"n\">#{}</span>"
                      + "<span><code>{}</code><b>{}</b></span></a>",
                  number,
                  number,
                  VisibleText.clip(RecordDescription.call(fork), 160),
                  VisibleText.clip(String.valueOf(RecordDescription.why(fork, run)), 300));
            }
          }
        }
      }
    }
    if (listed < flagged) {
      html.add("<p>And {} more, below.</p>", flagged - listed);
    }
    html.add("</section>\n");
  }

  private void timeline() throws IOException {
    html.add("<h2>Timeline</h2><ol class=\"timeline\">\n");
    try (RunReader reader = RunReader.full(source.open(run.name()))) {
      long number = 0;
      for (RunLine line = reader.next(); line != null; line = reader.next()) {
        ParsedRecord entry = line.entry();
        if (entry != null && entry.isFork()) {
          fork(++number, entry);
        } else if (entry != null) {
          html.add(
              "<li class=\"event\">{}</li>\n",
              entry.isSeal() ? RecordDescription.ending(entry) : RecordDescription.event(entry));
        }
      }
    }
    html.add("</ol>\n");
  }

  private void fork(long number, ParsedRecord fork) throws IOException {
    String why = RecordDescription.why(fork, run);
    html.add(
        "<li id=\"fork-{}\" class=\"fork {}\"><details{}><summary><span class=\"n\">#{}</span>"
            + "<span class=\"badge\">{}</span><code>{}</code>",
        number,
        RecordDescription.tone(fork).name().toLowerCase(Locale.ROOT),
        fork.isBlocked() ? " open" : "",
        number,
        fork.status(),
        VisibleText.clip(RecordDescription.call(fork), 160));
    if (why != null) {
      html.add("<b>{}</b>", VisibleText.clip(why, 300));
    }
    html.add("</summary><div class=\"paths\"><div class=\"chosen\"><h3>Chosen</h3>");
    html.add("<p><code>{}</code></p>", fork.text(RecordField.TOOL, fork.action()));
    facts("arguments", RecordDescription.arguments(fork, RecordField.ARGUMENTS));
    if (fork.has(RecordField.JUDGED_ARGUMENTS)) {
      html.add("<h3>As the tool's types read them</h3>");
      facts("arguments", RecordDescription.arguments(fork, RecordField.JUDGED_ARGUMENTS));
    }
    html.add("</div><div><h3>Ruled out</h3>");
    alternatives(fork.items(RecordField.ALTERNATIVES));
    html.add("</div></div>");
    if (!fork.text(RecordField.REASONING, "").isBlank()) {
      html.add(
          "<h3>Reasoning, self-reported</h3><blockquote>{}</blockquote>",
          fork.text(RecordField.REASONING, ""));
    }
    facts("facts", RecordDescription.findings(fork));
    html.add("<details class=\"more\"><summary>Who, when and where</summary>");
    facts("facts", RecordDescription.circumstances(fork));
    html.add("</details></details></li>\n");
  }

  private void alternatives(List<ParsedRecord> alternatives) throws IOException {
    if (alternatives.isEmpty()) {
      html.add("<p class=\"meta\">None recorded.</p>");
    }
    for (ParsedRecord alternative : alternatives) {
      String confidence =
          ReadableNumbers.fraction(alternative.number(RecordField.ALTERNATIVE_CONFIDENCE));
      html.add(
          "<p><code>{}</code> <span class=\"meta\">{}</span><br>{}</p>",
          alternative.text(RecordField.ALTERNATIVE_ACTION, ""),
          confidence.isEmpty() ? "" : "confidence " + confidence,
          alternative.text(RecordField.ALTERNATIVE_REASON, "No reason given."));
    }
  }

  private void facts(String kind, List<RecordDescription.Fact> facts) throws IOException {
    html.add("<dl class=\"{}\">", kind);
    for (RecordDescription.Fact fact : facts) {
      html.add("<dt>{}</dt><dd>{}</dd>", fact.label(), fact.text());
    }
    html.add("</dl>");
  }

  private void warnings() throws IOException {
    if (!run.warnings().isEmpty()) {
      html.add("<h2>Warnings</h2>");
      list(run.warnings());
    }
    html.add(
        "<footer>This page is a view. The evidence is {}; check it with"
            + " <code>deliberate validate --pubkey KEY</code>.</footer>\n",
        run.name());
  }

  private void list(List<RunProblem> findings) throws IOException {
    html.add("<ul>");
    for (RunProblem finding : findings) {
      html.add("<li>{}</li>", finding.located());
    }
    html.add("</ul>");
  }
}
