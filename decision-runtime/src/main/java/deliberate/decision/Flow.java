package deliberate.decision;

import deliberate.internal.decision.RecordJson;
import deliberate.internal.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A decision's steps as a graph, for people to read. It runs nothing. */
public record Flow(Strategy strategy, Risk risk, List<Node> nodes, List<Edge> edges) {
  /** A step; {@code taken} if a result went through it. */
  public record Node(String id, String label, boolean taken) {}

  /** A way from one step to another, and when it is taken. */
  public record Edge(String from, String to, @Nullable String label) {}

  public String toJson() {
    return Json.write(RecordJson.write(this));
  }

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
