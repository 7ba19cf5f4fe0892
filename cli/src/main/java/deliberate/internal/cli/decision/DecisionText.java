package deliberate.internal.cli.decision;

import deliberate.decision.DecisionResult;
import deliberate.decision.Lab;
import deliberate.internal.cli.Style;
import deliberate.internal.cli.Terminal;
import deliberate.internal.decision.Choices;
import deliberate.internal.decision.Facts;
import deliberate.internal.text.Visible;
import deliberate.internal.text.Words;

/** Decisions on a terminal. */
record DecisionText(Terminal terminal) {
  private static final int LABEL_WIDTH = 12;

  void result(DecisionResult<String> result) {
    whole(result);
    if (result.hitl() != null && result.hitl().state().equals("pending")) {
      String tenant = result.provenance().tenant();
      field(
          "to answer",
          "deliberate decision resume "
              + result.id()
              + (tenant == null ? "" : " --tenant " + shellWord(tenant))
              + " --action approve");
    }
  }

  void trial(DecisionResult<String> result) {
    whole(result);
    result.trace().forEach(step -> field("stage", step.stage() + ": " + step.note()));
    terminal.line("A trial: nothing was run, held or stored.");
  }

  void comparison(Lab.Comparison comparison) {
    int width =
        comparison.results().stream().mapToInt(row -> row.provider().length()).max().orElse(0);
    for (Lab.Row row : comparison.results()) {
      DecisionResult<String> result = row.result();
      terminal.line(
          Words.pad(row.provider(), width + 2)
              + (result == null
                  ? "failed: " + row.error()
                  : result.decision()
                      + "  "
                      + result.confidence()
                      + "  "
                      + Choices.keyword(result.policy().outcome())
                      + ": "
                      + result.policy().reason()));
    }
    terminal.line(
        (comparison.agree() ? "They agree." : "They do not agree.") + " Nothing was run.");
  }

  private void whole(DecisionResult<String> result) {
    Style style =
        switch (result.status()) {
          case COMPLETED -> Style.GOOD;
          case DENIED -> Style.BAD;
          case WAITING_FOR_HUMAN, DECISION_FINALIZED -> Style.WARNING;
        };
    terminal
        .out()
        .println(
            terminal.paint(Style.STRONG, result.decision())
                + "  "
                + terminal.paint(style, result.status().name()));
    Facts.of(result).forEach(fact -> field(fact.label(), fact.text()));
  }

  private static String shellWord(String text) {
    return text.matches("[\\w.@-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  private void field(String name, String value) {
    terminal
        .out()
        .println(terminal.paint(Style.FAINT, Words.pad(name, LABEL_WIDTH)) + Visible.line(value));
  }
}
