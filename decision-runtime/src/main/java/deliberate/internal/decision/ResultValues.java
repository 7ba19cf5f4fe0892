package deliberate.internal.decision;

import deliberate.api.Alternative;
import deliberate.decision.DecisionResult;
import deliberate.decision.Risk;
import deliberate.decision.Strategy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A result. Its components, and those of its {@link ResultParts}, are the stored and printed JSON.
 */
public record ResultValues<C>(
    String id,
    C decision,
    double confidence,
    Confidence confidenceDetail,
    String reasoning,
    List<Alternative> alternatives,
    List<Evidence> evidence,
    List<Candidate> candidates,
    @Nullable Critic critic,
    Strategy strategy,
    String provider,
    Risk risk,
    Policy policy,
    Execution execution,
    @Nullable Review hitl,
    Cost cost,
    double latency,
    Provenance provenance,
    List<Step> trace,
    List<Shadow> shadows,
    @Nullable String expected,
    Status status)
    implements DecisionResult<C> {
  /** The same result, with its choice as another type. */
  public static <T> ResultValues<T> typed(DecisionResult<?> was, T choice) {
    return new ResultValues<>(
        was.id(),
        choice,
        was.confidence(),
        was.confidenceDetail(),
        was.reasoning(),
        was.alternatives(),
        was.evidence(),
        was.candidates(),
        was.critic(),
        was.strategy(),
        was.provider(),
        was.risk(),
        was.policy(),
        was.execution(),
        was.hitl(),
        was.cost(),
        was.latency(),
        was.provenance(),
        was.trace(),
        was.shadows(),
        was.expected(),
        was.status());
  }

  @Override
  public <E extends Enum<E>> DecisionResult<E> as(Class<E> type) {
    return typed(this, ChoiceNames.constant(type, ChoiceNames.word(decision)));
  }

  @Override
  public String toJson() {
    String word = ChoiceNames.among(DecisionStore.choices(this), ChoiceNames.word(decision));
    return RecordJson.text(typed(this, word));
  }
}
