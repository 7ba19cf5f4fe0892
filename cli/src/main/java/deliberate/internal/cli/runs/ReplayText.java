package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.pad;

import deliberate.internal.check.RunProblem;
import deliberate.internal.check.RunReport;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.cli.command.TextStyle;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.replay.RunSummary;
import deliberate.internal.replay.TimelineEntry;
import deliberate.internal.replay.ToldCall;
import deliberate.internal.story.StoryStep;
import deliberate.internal.text.Tone;
import deliberate.internal.text.VisibleText;
import java.util.List;

/** A run's replay in the terminal. */
record ReplayText(Terminal terminal, RunSummary summary) {
  void header() {
    RunReport run = summary.run();
    terminal.painted(
        terminal.paint(TextStyle.STRONG, run.id()) + "  " + VisibleText.clip(summary.task(), 100));
    terminal.line(TextStyle.FAINT, String.join(", ", RecordDescription.setting(run)));
    terminal.painted("");
  }

  /** One line of the overview. */
  void row(StoryStep.Place place, ToldCall told) {
    ParsedRecord line = told.line();
    if (line.isFork() || told.story() != null) {
      String number = line.isFork() ? "#" + place.fork() : "";
      new CallRow(terminal, pad(number, numberWidth())).printWithStory(place, told);
      return;
    }
    String text = line.isSeal() ? summary.ending(line) : RecordDescription.event(line);
    TextStyle style = told.tone() == Tone.FAILED ? TextStyle.WARNING : TextStyle.FAINT;
    terminal.painted(
        " ".repeat(numberWidth() + 2) + terminal.paint(style, VisibleText.clip(text, 140)));
  }

  /** Marks a place where the file is damaged. */
  void damage(TimelineEntry entry) {
    if (entry.damage() != null) {
      String margin = pad("? ", numberWidth() + 2);
      terminal.line(TextStyle.BAD, margin + entry.damage());
      if (!entry.excerpt().isEmpty()) {
        terminal.line(TextStyle.FAINT, margin + VisibleText.clip(entry.excerpt(), 100));
      }
    }
  }

  /** One fork, with nothing cut. */
  void detail(StoryStep.Place place, ToldCall told) {
    ParsedRecord fork = told.line();
    row(place, told);
    heading("Chosen");
    indented(
        fork.has(RecordField.ARGUMENTS) ? fork.text(RecordField.TOOL, fork.action()) : fork.call(),
        2);
    facts(RecordDescription.arguments(fork.text(RecordField.ARGUMENTS)), 4);
    if (fork.has(RecordField.JUDGED_ARGUMENTS)) {
      indented("as the tool's types read them:", 2);
      facts(RecordDescription.arguments(fork.text(RecordField.JUDGED_ARGUMENTS)), 4);
    }
    heading("Ruled out");
    for (ParsedRecord alternative : fork.items(RecordField.ALTERNATIVES)) {
      String action = alternative.text(RecordField.ALTERNATIVE_ACTION, "");
      indented(action + CallRow.confidence(alternative, RecordField.ALTERNATIVE_CONFIDENCE), 2);
      indented(alternative.text(RecordField.ALTERNATIVE_REASON, "no reason given"), 4);
    }
    if (fork.items(RecordField.ALTERNATIVES).isEmpty()) {
      indented("none recorded", 2);
    }
    heading("Reasoning, self-reported");
    String reasoning = fork.text(RecordField.REASONING, "");
    indented(reasoning.isBlank() ? "none recorded" : reasoning, 2);
    heading("Result");
    facts(RecordDescription.findings(told), 2);
    heading("Who, when and where");
    facts(RecordDescription.circumstances(fork), 2);
  }

  void footer() {
    RunReport run = summary.run();
    TextStyle style = summary.tone() == Tone.FINE ? TextStyle.STRONG : TextStyle.of(summary.tone());
    String headline = terminal.paint(style, summary.headline());
    String chain = terminal.paint(TextStyle.of(run.integrity().tone), run.integrity().sentence);
    terminal.painted("\n" + headline + ". " + chain + ".");
    for (RunProblem error : run.errors()) {
      terminal.line(TextStyle.BAD, error.in(run.name()));
    }
  }

  private int numberWidth() {
    return String.valueOf(summary.run().counts().forks()).length() + 2;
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
