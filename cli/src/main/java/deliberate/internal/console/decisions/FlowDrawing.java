package deliberate.internal.console.decisions;

import deliberate.decision.Flow;
import java.util.Locale;

/** Places a decision's steps in a column. An edge that skips some goes round them, on the right. */
public record FlowDrawing(Flow flow) {
  public static final int BOX_WIDTH = 260;
  public static final int BOX_HEIGHT = 28;
  private static final int ROW = 44;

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
    int reach = BOX_WIDTH + Math.min(200, 28 * (to - from) / ROW);
    return String.format(
        Locale.ROOT,
        "M%1$d %3$dC%2$d %3$d %2$d %4$d %1$d %4$dm6-4-6 4 6 4",
        BOX_WIDTH,
        reach,
        from + BOX_HEIGHT / 2,
        to + BOX_HEIGHT / 2);
  }
}
