package deliberate.decision;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A flow, and its two written forms. */
record FlowGraph(Strategy strategy, Risk risk, List<Node> nodes, List<Edge> edges) implements Flow {
  record FlowNode(String id, String label, boolean taken) implements Node {}

  record FlowEdge(String from, String to, @Nullable String label) implements Edge {}

  @Override
  public String toJson() {
    return RecordJson.text(this);
  }

  @Override
  public String toMermaid() {
    StringBuilder text = new StringBuilder("flowchart TD\n");
    for (Node node : nodes) {
      text.append("  ").append(node.id()).append('[').append(quoted(node.label())).append("]\n");
      if (node.taken()) {
        text.append("  style ").append(node.id()).append(" stroke-width:3px\n");
      }
    }
    for (Edge edge : edges) {
      String label = edge.label() == null ? "" : "|" + quoted(edge.label()) + "|";
      text.append("  " + edge.from() + " -->" + label + " " + edge.to() + "\n");
    }
    return text.toString();
  }

  /** Anything that Mermaid might read as syntax or markup becomes an entity. */
  private static String quoted(String label) {
    StringBuilder text = new StringBuilder("\"");
    label
        .codePoints()
        .forEach(
            c ->
                text.append(
                    Character.isLetterOrDigit(c) || " .,_-()".indexOf(c) >= 0
                        ? Character.toString(c)
                        : "#" + c + ";"));
    return text.append('"').toString();
  }
}
