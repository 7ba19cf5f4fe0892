package deliberate.decision;

import deliberate.decision.DecisionResult.Cost;
import org.jspecify.annotations.Nullable;

/** What asking a provider cost. */
record ProviderCost(long inputTokens, long outputTokens, @Nullable Double usd) implements Cost {
  static final ProviderCost NONE = new ProviderCost(0, 0, null);

  ProviderCost plus(Cost other) {
    Double more = other.usd();
    Double sum = usd == null ? more : Double.valueOf(usd + (more == null ? 0 : more));
    return new ProviderCost(
        inputTokens + other.inputTokens(), outputTokens + other.outputTokens(), sum);
  }
}
