package deliberate.decision;

import deliberate.internal.definition.Definition;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of a {@link DecisionRequest}, which changes only a fresh copy. */
final class RequestFields implements Cloneable {
  /** A request's own definition; its {@code text} tells it from others of its name. */
  record Inline(Definition definition, String text) {}

  @Nullable String name;
  @Nullable Inline inline;
  @Nullable String objective;
  List<String> choices = List.of();
  Map<String, @Nullable Object> state = Map.of();
  @Nullable Risk risk;
  Definition.@Nullable Stakes stakes;
  Strategy strategy = Strategy.AUTO;
  @Nullable String provider;
  Definition.@Nullable Bands bands;
  List<Definition.Rule> policy = List.of();
  @Nullable String agent;
  @Nullable Calibration calibration;
  boolean execute;
  boolean cache;
  boolean recordState;
  boolean throwOnReview;

  RequestFields copy() {
    try {
      return (RequestFields) super.clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
