package deliberate.internal.provider;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a model said, not yet checked against the choices.
 *
 * @param probabilities by choice, from an API that measures them; null if the model only stated its
 *     confidence
 */
public record ModelAnswer(
    String choice,
    double confidence,
    String reasoning,
    @Nullable Map<String, Double> probabilities,
    long inputTokens,
    long outputTokens) {
  /** A count from a reply, which may be absent. */
  static long tokens(@Nullable Object count) {
    return count instanceof Number number ? Math.max(0, number.longValue()) : 0;
  }
}
