package deliberate.internal.policy;

import deliberate.internal.condition.UndecidableException;
import deliberate.internal.json.Json;
import deliberate.internal.mask.MaskedValue;
import deliberate.internal.mask.Masker;
import deliberate.internal.mask.Placeholders;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code results:} makes of a result when no conversation is running. A placeholder then names
 * only its kind, as {@code [masked-card]} does.
 *
 * @param failed whether it is withheld because an entry cannot be evaluated
 * @param shown what the model would get
 * @param found the latest value of each kind, by its placeholder
 */
public record DescribedResult(
    Map<String, Long> masked,
    @Nullable String withheldBy,
    boolean failed,
    String shown,
    Map<String, MaskedValue> found) {

  /** Asks the entries that enforce, or else those that only observe. */
  public static DescribedResult of(
      Policy policy,
      PolicyInput call,
      Object result,
      boolean isError,
      Map<String, MaskedValue> restored,
      boolean enforced) {
    String text = result instanceof String given ? given : Json.write(result);
    ResultRules rules = policy.results();
    ResultVerdict verdict =
        rules.judge(() -> call, call.tool(), call.serverName(), text, isError, enforced);
    if (verdict.withheldBy() == null) {
      try {
        Masker masker = new Masker(verdict.mask(), Placeholders::unnamed, restored);
        String shown = masker.text(text);
        return new DescribedResult(masker.counts(), null, false, shown, masker.found());
      } catch (UndecidableException e) {
        String entry = rules.firstFor(call.tool(), call.serverName(), enforced);
        verdict =
            new ResultVerdict(
                verdict.mask(), entry, "it cannot be checked: " + e.getMessage(), true);
      }
    }
    return new DescribedResult(
        Map.of(), verdict.withheldBy(), verdict.failed(), verdict.message(call.tool()), Map.of());
  }

  public boolean isUntouched() {
    return masked.isEmpty() && withheldBy == null;
  }
}
