package deliberate.internal.decision;

import deliberate.decision.Calibration;
import deliberate.decision.Risk;
import deliberate.decision.Strategy;
import deliberate.internal.definition.Definition;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of a {@link deliberate.decision.DecisionRequest}, which changes only a fresh copy. */
public final class RequestValues implements Cloneable {
  /** A request's own definition; its {@code text} tells it from others of its name. */
  public record Inline(Definition definition, String text) {}

  public @Nullable String name;
  public @Nullable Inline inline;
  public @Nullable String objective;
  public List<String> choices = List.of();
  public Map<String, @Nullable Object> state = Map.of();
  public @Nullable Risk risk;
  public Definition.@Nullable Stakes stakes;
  public Strategy strategy = Strategy.AUTO;
  public @Nullable String provider;
  public Definition.@Nullable Bands bands;
  public List<Definition.Rule> policy = List.of();
  public @Nullable String agent;
  public @Nullable Calibration calibration;
  public boolean execute;
  public boolean cache;
  public boolean recordState;
  public boolean throwOnReview;

  public RequestValues copy() {
    try {
      return (RequestValues) super.clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
