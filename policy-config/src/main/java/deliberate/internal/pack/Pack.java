package deliberate.internal.pack;

import deliberate.internal.tool.ToolNames;
import java.util.List;

/** A ready-made rule's condition. Safe to share between threads. */
public interface Pack {
  PackFinding inspect(InspectedCall call);

  /** Whether it asks where values came from, so that conversations' texts must be kept. */
  default boolean tracesValues() {
    return false;
  }

  /** The rows that it read from its rule's {@code files}, which are part of the policy. */
  default List<String> commandsFromFiles() {
    return List.of();
  }

  /** Whether it asks which files a conversation has made. */
  default boolean tracksFiles() {
    return false;
  }

  /** The tools that its options name. */
  default ToolNames toolsNamed() {
    return new ToolNames(List.of());
  }
}
