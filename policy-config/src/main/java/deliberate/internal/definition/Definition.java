package deliberate.internal.definition;

import deliberate.internal.condition.DecisionCondition;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One checked entry of {@code decisions:}.
 *
 * @param required the evidence without which a person must decide
 * @param rules each {@code then} is a choice; in the two lists after it, a policy action
 */
public record Definition(
    String name,
    @Nullable String version,
    @Nullable String objective,
    List<String> choices,
    Stakes risk,
    Bands bands,
    List<String> required,
    List<Projection> projections,
    Map<String, List<Weight>> scoring,
    List<Rule> rules,
    List<Rule> hybridRules,
    List<Rule> policy,
    Map<String, Execution> execution) {
  public static final int MAX_CHOICES = 256;

  /** What a decision with no definition goes by. */
  public static Definition bare(String name, List<String> choices) {
    return new Definition(
        name,
        null,
        null,
        choices,
        Stakes.DEFAULT,
        Bands.DEFAULT,
        List.of(),
        List.of(),
        Map.of(),
        List.of(),
        List.of(),
        List.of(),
        Map.of());
  }

  /** The {@code risk:} key. */
  public record Stakes(String level, @Nullable String impact, boolean reversible) {
    static final Stakes DEFAULT = new Stakes("medium", null, true);
  }

  /** The least confidence that is allowed, and the least that is not sent to review. */
  public record Bands(double high, double medium) {
    static final Bands DEFAULT = new Bands(0.95, 0.70);
  }

  /** How a piece of evidence is made from the state. */
  public enum Transform {
    VALUE,
    DELTA,
    RATIO,
    BOOLEAN
  }

  /** A side of a threshold. */
  public enum Side {
    GTE,
    GT,
    LTE,
    LT
  }

  /** A piece of evidence; {@code from} and {@code against} are dotted paths into the state. */
  public record Projection(
      String key,
      String from,
      Transform transform,
      @Nullable String against,
      Map<Side, BigDecimal> bounds,
      double relevance) {}

  /** When evidence counts for a choice. */
  public enum When {
    PRESENT,
    TRUTHY,
    GT0
  }

  /** What one piece of evidence adds to a choice's score. */
  public record Weight(String evidence, double weight, When when) {}

  /** A condition and what follows from it. */
  public record Rule(DecisionCondition when, String then, @Nullable String reason) {}

  /** What a choice runs, and whether a person must confirm it. */
  public record Execution(@Nullable String capability, boolean hitl) {}
}
