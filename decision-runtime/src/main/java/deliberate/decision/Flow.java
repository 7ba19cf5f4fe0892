package deliberate.decision;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A decision's steps as a graph, for people to read. Only the runtime makes one. */
public interface Flow {
  Strategy strategy();

  Risk risk();

  List<Node> nodes();

  List<Edge> edges();

  String toJson();

  String toMermaid();

  /** A step. */
  interface Node {
    String id();

    String label();

    /** Whether a result went through it. */
    boolean taken();
  }

  /** A way from one step to another. */
  interface Edge {
    String from();

    String to();

    /** When it is taken. */
    @Nullable String label();
  }
}
