package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.pad;

import deliberate.internal.check.RunProblem;
import deliberate.internal.check.RunReport;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.cli.command.TextStyle;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.VisibleText;
import java.util.List;
import java.util.Locale;

/** A run's replay in the terminal. */
record ReplayText(Terminal terminal, RunReport run) {
  void header() {
    terminal.painted(
        terminal.paint(TextStyle.STRONG, run.id()) + "  " + VisibleText.clip(run.task(), 100));
    terminal.line(TextStyle.FAINT, String.join(", ", RecordDescription.setting(run)));
    terminal.painted("");
  }

  /** One line of the overview. Stopped forks are marked in the margin, so colour is not needed. */
  void row(long number, ParsedRecord entry) {
    int width = String.valueOf(run.counts().forks()).length() + 1;
    if (!entry.isFork()) {
      String text =
          entry.isSeal() ? RecordDescription.ending(entry) : RecordDescription.event(entry);
      terminal.painted(
          " ".repeat(width + 3) + terminal.paint(TextStyle.FAINT, VisibleText.clip(text, 140)));
      return;
    }
    TextStyle style = TextStyle.of(RecordDescription.tone(entry));
    String margin = entry.isBlocked() ? terminal.paint(style, "! ") : "  ";
    String status = terminal.paint(style, pad(entry.status().toUpperCase(Locale.ROOT), 9));
    String call = VisibleText.clip(RecordDescription.call(entry), 100);
    String confidence = confidence(entry, RecordField.CONFIDENCE_VALUE);
    String note = confidence.isEmpty() ? "" : terminal.paint(TextStyle.FAINT, confidence);
    terminal.painted(margin + pad("#" + number, width + 1) + status + call + note);
    String why = RecordDescription.why(entry, run);
    if (why != null) {

      terminal.painted(
          margin + " ".repeat(width + 10) + terminal.paint(style, VisibleText.clip(why, 240)));
    }
  }

  /** One fork, with nothing cut. */
  void detail(long number, ParsedRecord fork) {
    row(number, fork);
    heading("Chosen");
    indented(RecordDescription.call(fork), 2);
    facts(RecordDescription.arguments(fork.text(RecordField.ARGUMENTS)), 4);
    if (fork.has(RecordField.JUDGED_ARGUMENTS)) {
      indented("as the tool's types read them:", 2);
      facts(RecordDescription.arguments(fork.text(RecordField.JUDGED_ARGUMENTS)), 4);
    }
    heading("Ruled out");
    for (ParsedRecord alternative : fork.items(RecordField.ALTERNATIVES)) {
      String action = alternative.text(RecordField.ALTERNATIVE_ACTION, "");
      indented(action + confidence(alternative, RecordField.ALTERNATIVE_CONFIDENCE), 2);
      indented(alternative.text(RecordField.ALTERNATIVE_REASON, "no reason given"), 4);
    }
    if (fork.items(RecordField.ALTERNATIVES).isEmpty()) {
      indented("none recorded", 2);
    }
    heading("Reasoning, self-reported");
    String reasoning = fork.text(RecordField.REASONING, "");
    indented(reasoning.isBlank() ? "none recorded" : reasoning, 2);
    heading("Result");
    facts(RecordDescription.findings(fork), 2);
    heading("Who, when and where");
    facts(RecordDescription.circumstances(fork), 2);
  }

  void footer() {
    TextStyle style = run.counts().blocked() > 0 ? TextStyle.BAD : TextStyle.STRONG;
    String headline = terminal.paint(style, RecordDescription.headline(run.counts()));
    String chain = terminal.paint(TextStyle.of(run.integrity().tone), run.integrity().sentence);
    terminal.painted("\n" + headline + ". " + chain + ".");
    for (RunProblem error : run.errors()) {
      terminal.line(TextStyle.BAD, error.in(run.name()));
    }
  }

  private static String confidence(ParsedRecord of, RecordField field) {
    return of.has(field) ? "  conf " + ReadableNumbers.fraction(of.number(field)) : "";
  }

  private void facts(List<RecordDescription.Fact> facts, int indent) {
    int width = 0;
    for (RecordDescription.Fact fact : facts) {
      width = Math.max(width, Math.min(24, fact.label().length()) + 2);
    }
    for (RecordDescription.Fact fact : facts) {
      String label = terminal.paint(TextStyle.FAINT, pad(fact.label() + "  ", width));
      terminal.painted(" ".repeat(indent) + label + hang(fact.text(), indent + width));
    }
  }

  private void heading(String text) {
    terminal.painted("\n" + terminal.paint(TextStyle.STRONG, text));
  }

  private void indented(String text, int indent) {
    terminal.painted(" ".repeat(indent) + hang(text, indent));
  }

  /** Later lines are marked, so that text cannot pass itself off as another fact. */
  private static String hang(String text, int indent) {
    return VisibleText.block(text).replace("\n", "\n" + " ".repeat(indent) + "| ");
  }
}
