package deliberate.internal.decision;

import deliberate.decision.DecisionResult;
import deliberate.decision.DecisionResult.Execution;
import deliberate.decision.DecisionResult.Review;
import deliberate.decision.DecisionResult.Status;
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
public record StoredDecision(
    long version,
    DecisionResult<String> result,
    @Nullable Pending pending,
    DecisionLink.@Nullable Asker asker) {
  static final long VERSION = 1;

  /**
   * What a decision that has not settled still needs.
   *
   * @param capabilities by choice, as the definition stood when the decision was made
   * @param registered those of them that the deciding process had code for
   * @param atGate whether it is the gate that waits for a person, and no longer the review
   */
  public record Pending(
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
    return new StoredDecision(
        VERSION, result, result.status() == Status.WAITING_FOR_HUMAN ? pending : null, null);
  }

  StoredDecision askedBy(DecisionLink.@Nullable Asker who) {
    return new StoredDecision(version, result, pending, who);
  }

  /** The parts of a result that change after it is judged. */
  static final class Edit {
    private final DecisionResult<String> was;
    String id;
    String decision;
    Execution execution;
    @Nullable Review hitl;
    @Nullable String expected;
    Status status;

    Edit(DecisionResult<String> was) {
      this.was = was;
      id = was.id();
      decision = was.decision();
      execution = was.execution();
      hitl = was.hitl();
      expected = was.expected();
      status = was.status();
    }

    /** Settles on a status with nothing run. */
    Edit stop(Status next, @Nullable String why) {
      status = next;
      execution = ResultParts.Execution.notRun(execution.requested(), execution.capability(), why);
      return this;
    }

    DecisionResult<String> done() {
      return new ResultValues<>(
          id,
          decision,
          was.confidence(),
          was.confidenceDetail(),
          was.reasoning(),
          decision.equals(was.decision())
              ? was.alternatives()
              : ResultMapper.overridden(was, decision),
          was.evidence(),
          was.candidates(),
          was.critic(),
          was.strategy(),
          was.provider(),
          was.risk(),
          was.policy(),
          execution,
          hitl,
          was.cost(),
          was.latency(),
          was.provenance(),
          was.trace(),
          was.shadows(),
          expected,
          status);
    }
  }
}
