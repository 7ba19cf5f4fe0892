package deliberate.decision;

import deliberate.api.Alternative;
import deliberate.internal.decision.Keywords;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A result. Its components, and those of its {@link ResultParts}, are the stored and printed JSON.
 */
record ImmutableResult<C>(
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
  static List<String> choices(DecisionResult<?> result) {
    return result.candidates().stream().map(Candidate::choice).toList();
  }

  @Override
  public <E extends Enum<E>> DecisionResult<E> as(Class<E> type) {
    return new ResultEdit<>(this, ChoiceNames.constant(type, Keywords.word(decision))).done();
  }

  @Override
  public String toJson() {
    String word = ChoiceNames.among(choices(this), Keywords.word(decision));
    return RecordJson.text(new ResultEdit<>(this, word).done());
  }
}
