package deliberate.internal.console.decisions;

import deliberate.decision.DecisionResult;

/** How a decision's status is shown. */
public record StatusBadge(String word, String tone) {
  public static StatusBadge of(DecisionResult<String> result) {
    return switch (result.status()) {
      case COMPLETED -> new StatusBadge("completed", "fine");
      case DENIED -> new StatusBadge("denied", "stopped");
      case WAITING_FOR_HUMAN -> new StatusBadge("waiting", "held");
      case DECISION_FINALIZED -> new StatusBadge("advice", "flagged");
    };
  }
}
