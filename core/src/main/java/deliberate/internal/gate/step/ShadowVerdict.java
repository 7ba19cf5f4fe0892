package deliberate.internal.gate.step;

import deliberate.api.Verdict;
import deliberate.internal.json.Json;
import deliberate.internal.livepolicy.ShadowCounts;
import deliberate.internal.policy.Effect;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.Policy;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a shadow said of a call.
 *
 * @param verdict that of {@code judgement}, with its limits applied
 */
record ShadowVerdict(long version, Judgement judgement, Verdict verdict) {
  /** Null if the shadow would have had the effect that {@code real} has. */
  ShadowCounts.@Nullable Difference against(Verdict real, Policy inForce) {
    Effect effect = Effect.of(real);
    if (effect == Effect.of(verdict)) {
      return null;
    }
    // A rule added in Java, say, would stop the call under the shadow too.
    boolean outlastsPolicy = real.rule() != null && !inForce.ruleIds().contains(real.rule());
    return outlastsPolicy && effect.compareTo(Effect.of(verdict)) > 0
        ? null
        : new ShadowCounts.Difference(
            effect.word(), real.rule(), Effect.of(verdict).word(), verdict.rule());
  }

  /** The record's {@code shadow}. */
  Map<String, Object> json(Verdict real, Policy inForce) {
    ShadowCounts.Difference difference = against(real, inForce);
    return difference == null
        ? Json.object("version", version)
        : Json.object(
            "version",
            version,
            "effect",
            difference.shadowEffect(),
            "rule",
            difference.shadowRule(),
            "error",
            judgement.failed() ? true : null);
  }
}
