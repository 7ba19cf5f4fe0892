package deliberate.internal.cli.decision;

import static deliberate.internal.text.ReadableNumbers.pad;

import deliberate.decision.DecisionResult;
import deliberate.decision.Lab;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.cli.command.TextStyle;
import deliberate.internal.decision.Keywords;
import deliberate.internal.decision.text.ComparisonVerdict;
import deliberate.internal.decision.text.ResultDescription;

/** Decisions on a terminal. */
record DecisionText(Terminal terminal) {
  private static final int LABEL_WIDTH = 12;

  void result(DecisionResult<String> result) {
    whole(result);
    if (result.hitl() != null && result.hitl().state().equals("pending")) {
      String tenant = result.provenance().tenant();
      String scope = tenant == null ? "" : " --tenant " + shellWord(tenant);
      field("to answer", "deliberate decision resume " + result.id() + scope + " --action approve");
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
      String finding =
          result == null
              ? "failed: " + row.error()
              : row.doubt() != null ? "no answer: " + row.doubt() : brief(result);
      terminal.line(pad(row.provider(), width + 2) + finding);
    }
    terminal.line(ComparisonVerdict.of(comparison) + ". Nothing was run.");
  }

  private static String brief(DecisionResult<String> result) {
    String outcome = Keywords.keyword(result.policy().outcome()) + ": " + result.policy().reason();
    String gate = result.execution().detail() == null ? "" : "; " + result.execution().detail();
    return result.decision() + "  " + result.confidence() + "  " + outcome + gate;
  }

  private void whole(DecisionResult<String> result) {
    TextStyle style =
        switch (result.status()) {
          case COMPLETED -> TextStyle.GOOD;
          case DENIED -> TextStyle.BAD;
          case WAITING_FOR_HUMAN, DECISION_FINALIZED -> TextStyle.WARNING;
        };
    String status = result.status().name();
    if (result.execution().invoked() && !"success".equals(result.execution().outcome())) {
      boolean failed = "failure".equals(result.execution().outcome());
      style = failed ? TextStyle.BAD : TextStyle.WARNING;
      status = failed ? "FAILED" : "UNKNOWN";
    }
    terminal.painted(
        terminal.paint(TextStyle.STRONG, result.decision()) + "  " + terminal.paint(style, status));
    ResultDescription.of(result).forEach(line -> field(line.label(), line.text()));
  }

  private static String shellWord(String text) {
    return text.matches("[\\w.@-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  private void field(String name, String value) {
    terminal.labelled(TextStyle.FAINT, pad(name, LABEL_WIDTH), value);
  }
}
