package deliberate.internal.console.decisions;

import deliberate.decision.Flow;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * Places a decision's steps in a column. An edge that skips some goes round them, on the right.
 *
 * @param turnedDown whether it ends in a denial, even if its application has yet to learn of that
 */
public record FlowDrawing(Flow flow, boolean turnedDown) {
  public static final int BOX_WIDTH = 230;
  public static final int BOX_HEIGHT = 28;
  private static final int ROW = 44;

  /** In order; empty for a flow that only shows what is possible. */
  public List<Flow.Node> taken() {
    return flow.nodes().stream()
        .filter(step -> step.taken() || (turnedDown && step.id().equals("denied")))
        .toList();
  }

  /** In the word of the status, where the flow has another. */
  public static String label(Flow.Node step) {
    return step.id().equals("decision_finalized") ? StatusBadge.ADVICE.word() : step.label();
  }

  public String takenInWords() {
    return String.join(" → ", taken().stream().map(FlowDrawing::label).toList());
  }

  /** Having both ends on the path is not enough: an edge may skip a step that was taken. */
  public boolean isTaken(Flow.Edge edge) {
    List<String> ids = taken().stream().map(Flow.Node::id).toList();
    return Collections.indexOfSubList(ids, List.of(edge.from(), edge.to())) >= 0;
  }

  /** The class of a step, which colours the end of a path by how it went. */
  public String style(Flow.Node step) {
    if (!taken().contains(step)) {
      return taken().isEmpty() ? "possible" : "untaken";
    }
    return switch (step.id()) {
      case "completed" -> "taken fine";
      case "denied" -> "taken stopped";
      case "failed", "unknown" -> "taken " + step.id();
      default -> "taken";
    };
  }

  public int height() {
    return flow.nodes().size() * ROW;
  }

  public int top(String step) {
    return flow.nodes().stream().map(Flow.Node::id).toList().indexOf(step) * ROW;
  }

  /** The edge with its arrowhead, as SVG path data. */
  public String path(Flow.Edge edge) {
    int from = top(edge.from());
    int to = top(edge.to());
    if (to == from + ROW) {
      return "M" + BOX_WIDTH / 2 + " " + (from + BOX_HEIGHT) + "V" + to + "m-4-6 4 6 4-6";
    }
    int reach = BOX_WIDTH + Math.min(130, 22 * (to - from) / ROW);
    return String.format(
        Locale.ROOT,
        "M%1$d %3$dC%2$d %3$d %2$d %4$d %1$d %4$dm6-4-6 4 6 4",
        BOX_WIDTH,
        reach,
        from + BOX_HEIGHT / 2,
        to + BOX_HEIGHT / 2);
  }
}
