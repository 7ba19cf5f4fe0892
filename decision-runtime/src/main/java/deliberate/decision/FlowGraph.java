package deliberate.decision;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A flow, and its two written forms. */
record FlowGraph(Strategy strategy, Risk risk, List<Node> nodes, List<Edge> edges) implements Flow {
  /** Anything that Mermaid might read as syntax or markup. */
  private static final Pattern SYNTAX = Pattern.compile("[^\\p{javaLetterOrDigit} .,_()-]");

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

  private static String quoted(String label) {
    return '"' + SYNTAX.matcher(label).replaceAll(c -> "#" + c.group().codePointAt(0) + ";") + '"';
  }
}
