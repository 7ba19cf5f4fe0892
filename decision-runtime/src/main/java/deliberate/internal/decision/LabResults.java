package deliberate.internal.decision;

import deliberate.decision.DecisionResult;
import deliberate.decision.Flow;
import deliberate.decision.Lab;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records behind what the {@link Lab} returns. */
public final class LabResults {
  private LabResults() {}

  public static Lab.Trial of(DecisionResult<String> result) {
    return new Trial(result, FlowBuilder.taken(result));
  }

  public record Trial(DecisionResult<String> result, Flow flow) implements Lab.Trial {
    @Override
    public String toJson() {
      return RecordJson.text(this);
    }
  }

  public record Comparison(List<Lab.Row> results, boolean agree) implements Lab.Comparison {
    @Override
    public String toJson() {
      return RecordJson.text(this);
    }
  }

  public record Row(
      String provider, @Nullable DecisionResult<String> result, @Nullable String error)
      implements Lab.Row {}
}
