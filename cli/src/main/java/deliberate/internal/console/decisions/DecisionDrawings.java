package deliberate.internal.console.decisions;

import deliberate.decision.Calibration;
import deliberate.decision.DecisionResult;
import deliberate.decision.Flow;
import deliberate.decision.Lab;
import deliberate.internal.decision.text.ResultDescription;
import deliberate.internal.replay.Html;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** A result, its flow, and a calibration, as parts of a page. */
final class DecisionDrawings {
  private static final int ROW = 44;
  private static final int BOX_WIDTH = 260;
  private static final int BOX_HEIGHT = 28;
  private static final int PLOT = 200;

  private DecisionDrawings() {}

  static void status(Html html, DecisionResult<String> result) throws IOException {
    html.add(
        switch (result.status()) {
          case COMPLETED -> "<span class=\"badge fine\">completed</span>";
          case DENIED -> "<span class=\"badge stopped\">denied</span>";
          case WAITING_FOR_HUMAN -> "<span class=\"badge held\">waiting</span>";
          case DECISION_FINALIZED -> "<span class=\"badge flagged\">advice</span>";
        });
  }

  static void trial(Html html, Lab.Trial trial) throws IOException {
    html.add(
        "<div class=\"pair\"><section class=\"card\"><h2><code>{}</code> ",
        trial.result().decision());
    status(html, trial.result());
    html.add("</h2><dl class=\"facts\">");
    for (ResultDescription.Line line : ResultDescription.of(trial.result())) {
      html.add("<dt>{}<dd>{}", line.label(), line.text());
    }
    html.add("</dl></section>");
    flow(html, trial.flow());
    html.add("</div>");
  }

  /** The steps in a column. An edge that skips some goes round them, on the right. */
  static void flow(Html html, Flow flow) throws IOException {
    List<String> ids = flow.nodes().stream().map(Flow.Node::id).toList();
    html.add(
        "<section class=\"card\"><h2>Flow</h2><svg class=\"flow\" viewBox=\"-2 -2 420 {}\" role=\"img\" aria-label=\"The decision's steps\">",
        ids.size() * ROW);
    for (Flow.Edge edge : flow.edges()) {
      int from = ids.indexOf(edge.from());
      int to = ids.indexOf(edge.to());
      if (to == from + 1) {
        html.add(
            "<path d=\"M{} {}V{}m-4-6 4 6 4-6\">",
            BOX_WIDTH / 2,
            from * ROW + BOX_HEIGHT,
            to * ROW);
      } else {
        int reach = BOX_WIDTH + Math.min(200, 28 * (to - from));
        int start = from * ROW + BOX_HEIGHT / 2;
        int end = to * ROW + BOX_HEIGHT / 2;
        html.add(
            "<path d=\"M{} {}C{} {} {} {} {} {}m6-4-6 4 6 4\">",
            BOX_WIDTH,
            start,
            reach,
            start,
            reach,
            end,
            BOX_WIDTH,
            end);
      }
      html.add("<title>{}</title></path>", Objects.requireNonNullElse(edge.label(), "then"));
    }
    for (int i = 0; i < ids.size(); i++) {
      Flow.Node node = flow.nodes().get(i);
      html.add(
          "<rect class=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"6\"/><text x=\"{}\" y=\"{}\">{}</text>",
          node.taken() ? "taken" : "",
          i * ROW,
          BOX_WIDTH,
          BOX_HEIGHT,
          BOX_WIDTH / 2,
          i * ROW + 18,
          VisibleText.clip(node.label(), 40));
    }
    html.add(
        "</svg><details><summary>As Mermaid</summary><pre>{}</pre></details></section>",
        flow.toMermaid());
  }

  static void calibration(Html html, Calibration calibration) throws IOException {
    html.add("<section class=\"card\"><h2>Calibration</h2>");
    if (calibration.samples() == 0) {
      html.add(
          "<p class=\"note\">Open a decision and say what the right choice was, to see how far confidence can be trusted.</p></section>");
      return;
    }
    html.add(
        """
        <svg class="plot" viewBox="-30 -10 245 240" role="img" aria-label="Accuracy against confidence">
        <path d="M0 0V200H200"/><path d="M0 200 200 0" stroke-dasharray="4"/>
        <text x="-8" y="212">0</text><text x="200" y="214">1</text><text x="-10" y="4">1</text>
        <text x="100" y="218">confidence</text><text transform="translate(-14 100) rotate(-90)">accuracy</text>
        """);
    for (Calibration.Bin bin : calibration.bins()) {
      if (bin.count() > 0) {
        html.add(
            "<circle cx=\"{}\" cy=\"{}\" r=\"{}\"><title>{} right, of {} at about {}</title></circle>",
            Math.round(bin.confidence() * PLOT),
            Math.round((1 - bin.accuracy()) * PLOT),
            3 + Math.round(6 * Math.sqrt((double) bin.count() / calibration.samples())),
            Math.round(bin.accuracy() * bin.count()),
            bin.count(),
            ReadableNumbers.fraction(bin.confidence()));
      }
    }
    html.add(
        "</svg><p class=\"note\">{} evaluated: ECE {}, Brier score {}. A point under the line was too sure.</p></section>",
        calibration.samples(),
        ReadableNumbers.fraction(calibration.ece()),
        ReadableNumbers.fraction(calibration.brier()));
  }
}
