package deliberate.internal.cli.runs;

import static deliberate.internal.text.Words.pad;

import deliberate.internal.check.Finding;
import deliberate.internal.check.RunReport;
import deliberate.internal.cli.Style;
import deliberate.internal.cli.Terminal;
import deliberate.internal.record.Entry;
import deliberate.internal.record.Field;
import deliberate.internal.replay.Story;
import deliberate.internal.text.Visible;
import deliberate.internal.text.Words;
import java.util.List;
import java.util.Locale;

/** A run's replay in the terminal. */
record ReplayText(Terminal terminal, RunReport run) {
  void header() {
    print(terminal.paint(Style.STRONG, run.id()) + "  " + Visible.clip(run.task(), 100));
    print(terminal.paint(Style.FAINT, String.join(", ", Story.setting(run))));
    print("");
  }

  /** One line of the overview. Stopped forks are marked in the margin, so colour is not needed. */
  void row(long number, Entry entry) {
    int width = String.valueOf(run.tally().forks()).length() + 1;
    if (!entry.isFork()) {
      String text = entry.isSeal() ? Story.ending(entry) : Story.event(entry);
      print(" ".repeat(width + 3) + terminal.paint(Style.FAINT, Visible.clip(text, 140)));
      return;
    }
    Style style = Styles.of(Story.tone(entry));
    String margin = entry.isBlocked() ? terminal.paint(style, "! ") : "  ";
    String confidence = Words.fraction(entry.number(Field.CONFIDENCE_VALUE));
    print(
        margin
            + pad("#" + number, width + 1)
            + terminal.paint(style, pad(entry.status().toUpperCase(Locale.ROOT), 9))
            + Visible.clip(Story.call(entry), 100)
            + (confidence.isEmpty() ? "" : terminal.paint(Style.FAINT, "  conf " + confidence)));
    String why = Story.why(entry, run);
    if (why != null) {

      print(margin + " ".repeat(width + 10) + terminal.paint(style, Visible.clip(why, 240)));
    }
  }

  /** One fork, with nothing cut. */
  void detail(long number, Entry fork) {
    row(number, fork);
    heading("Chosen");
    indented(Story.call(fork), 2);
    facts(Story.arguments(fork, Field.ARGUMENTS), 4);
    if (fork.has(Field.JUDGED_ARGUMENTS)) {
      indented("as the tool's types read them:", 2);
      facts(Story.arguments(fork, Field.JUDGED_ARGUMENTS), 4);
    }
    heading("Ruled out");
    for (Entry alternative : fork.items(Field.ALTERNATIVES)) {
      String confidence = Words.fraction(alternative.number(Field.ALTERNATIVE_CONFIDENCE));
      indented(
          alternative.text(Field.ALTERNATIVE_ACTION, "")
              + (confidence.isEmpty() ? "" : "  conf " + confidence),
          2);
      indented(alternative.text(Field.ALTERNATIVE_REASON, "no reason given"), 4);
    }
    if (fork.items(Field.ALTERNATIVES).isEmpty()) {
      indented("none recorded", 2);
    }
    heading("Reasoning, self-reported");
    String reasoning = fork.text(Field.REASONING, "");
    indented(reasoning.isBlank() ? "none recorded" : reasoning, 2);
    heading("Result");
    facts(Story.findings(fork), 2);
    heading("Who, when and where");
    facts(Story.circumstances(fork), 2);
  }

  void footer() {
    print("");
    print(
        terminal.paint(
                run.tally().blocked() > 0 ? Style.BAD : Style.STRONG, Story.headline(run.tally()))
            + ". "
            + terminal.paint(Styles.of(run.integrity()), run.integrity().sentence())
            + ".");
    for (Finding error : run.errors()) {
      print(terminal.paint(Style.BAD, error.in(run.name())));
    }
  }

  private void facts(List<Story.Fact> facts, int indent) {
    int width = 0;
    for (Story.Fact fact : facts) {
      width = Math.max(width, Math.min(24, fact.label().length()) + 2);
    }
    for (Story.Fact fact : facts) {
      String label = terminal.paint(Style.FAINT, pad(fact.label() + "  ", width));
      print(" ".repeat(indent) + label + hang(fact.text(), indent + width));
    }
  }

  private void heading(String text) {
    print("\n" + terminal.paint(Style.STRONG, text));
  }

  private void indented(String text, int indent) {
    print(" ".repeat(indent) + hang(text, indent));
  }

  /** Later lines are marked, so that text cannot pass itself off as another fact. */
  private static String hang(String text, int indent) {
    return Visible.block(text).replace("\n", "\n" + " ".repeat(indent) + "| ");
  }

  private void print(String line) {
    terminal.out().println(line);
  }
}
