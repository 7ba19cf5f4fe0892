package deliberate.internal.provider;

import deliberate.decision.DecisionResult.Cost;
import org.jspecify.annotations.Nullable;

/** What asking a provider cost. */
public record ProviderCost(long inputTokens, long outputTokens, @Nullable Double usd)
    implements Cost {
  public static final ProviderCost NONE = new ProviderCost(0, 0, null);

  /** From a reply's counts, of which either may be absent. */
  public static ProviderCost tokens(@Nullable Object input, @Nullable Object output) {
    return new ProviderCost(count(input), count(output), null);
  }

  public ProviderCost plus(Cost other) {
    Double more = other.usd();
    Double sum = usd == null ? more : Double.valueOf(usd + (more == null ? 0 : more));
    return new ProviderCost(
        inputTokens + other.inputTokens(), outputTokens + other.outputTokens(), sum);
  }

  private static long count(@Nullable Object tokens) {
    return tokens instanceof Number number ? Math.max(0, number.longValue()) : 0;
  }
}
