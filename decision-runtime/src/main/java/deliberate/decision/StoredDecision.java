package deliberate.decision;

import deliberate.decision.DecisionResult.Status;
import deliberate.internal.decision.DecisionDocuments;
import deliberate.internal.link.DecisionLink;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A decision as it is stored.
 *
 * @param pending what a resume needs; erased, with the state, once nothing waits
 * @param asker whom it was made for, so that an erasure can find it
 */
record StoredDecision(
    long version,
    DecisionResult<String> result,
    @Nullable Pending pending,
    DecisionLink.@Nullable Asker asker) {
  /**
   * What a decision that has not settled still needs.
   *
   * @param capabilities by choice, as the definition stood when the decision was made
   * @param registered those of them that the deciding process had code for
   * @param atGate whether it is the gate that waits for a person, and no longer the review
   */
  record Pending(
      DecisionLink.Asker asker,
      Map<String, @Nullable Object> state,
      Map<String, String> capabilities,
      List<String> registered,
      boolean irreversible,
      boolean atGate) {
    Pending heldAtGate() {
      return new Pending(asker, state, capabilities, registered, irreversible, true);
    }
  }

  static StoredDecision of(DecisionResult<String> result, @Nullable Pending pending) {
    boolean waits = result.status() == Status.WAITING_FOR_HUMAN;
    return new StoredDecision(DecisionDocuments.VERSION, result, waits ? pending : null, null);
  }

  StoredDecision askedBy(DecisionLink.@Nullable Asker who) {
    return new StoredDecision(version, result, pending, who);
  }
}
