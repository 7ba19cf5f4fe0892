package deliberate.decision;

import deliberate.api.Alternative;
import deliberate.decision.DecisionResult.Execution;
import deliberate.decision.DecisionResult.Review;
import deliberate.decision.DecisionResult.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A changed copy of a result, in the making. It holds the parts that can change after judging. */
final class ResultEdit<C> {
  private final DecisionResult<?> was;
  String id;
  C decision;
  List<Alternative> alternatives;
  Execution execution;
  @Nullable Review hitl;
  DecisionResult.Provenance provenance;
  @Nullable String expected;
  Status status;

  ResultEdit(DecisionResult<C> was) {
    this(was, was.decision());
  }

  /** With the same choice as another type. */
  ResultEdit(DecisionResult<?> was, C decision) {
    this.was = was;
    this.decision = decision;
    id = was.id();
    alternatives = was.alternatives();
    execution = was.execution();
    hitl = was.hitl();
    provenance = was.provenance();
    expected = was.expected();
    status = was.status();
  }

  /** Settles on a status with nothing run. */
  ResultEdit<C> stop(Status next, @Nullable String why) {
    status = next;
    execution = ResultParts.Execution.notRun(execution.requested(), execution.capability(), why);
    return this;
  }

  DecisionResult<C> done() {
    return new ImmutableResult<>(
        id,
        decision,
        was.confidence(),
        was.confidenceDetail(),
        was.reasoning(),
        alternatives,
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
        provenance,
        was.trace(),
        was.shadows(),
        expected,
        status);
  }
}
