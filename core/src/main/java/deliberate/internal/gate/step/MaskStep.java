package deliberate.internal.gate.step;

import deliberate.internal.call.ContentBlocks;
import deliberate.internal.call.ToolResult;
import deliberate.internal.condition.UndecidableException;
import deliberate.internal.history.ConversationMemory;
import deliberate.internal.json.Json;
import deliberate.internal.mask.Mask;
import deliberate.internal.mask.MaskedValue;
import deliberate.internal.mask.Masker;
import deliberate.internal.mask.Placeholders;
import deliberate.internal.masked.MaskOwner;
import deliberate.internal.masked.MaskedValues;
import deliberate.internal.notice.Notices;
import deliberate.internal.policy.Policy;
import deliberate.internal.policy.ResultRules;
import deliberate.internal.policy.ResultVerdict;
import deliberate.internal.store.StoreException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Masks or withholds a result, as {@code results:} says. What it cannot check, it withholds. */
public record MaskStep(MaskedValues values, ConversationMemory memory, Notices notices)
    implements Step {

  @Override
  public ResultUse resultUse(GatedCall call) {
    if (call.policy().rules().results().isEmpty()) {
      return ResultUse.NONE;
    }
    boolean enforced = firstEntry(call, true) != null;
    if (call.policy().enforces() && (enforced || call.isRestored())) {
      return ResultUse.REPLACES;
    }
    return enforced || firstEntry(call, false) != null ? ResultUse.READS : ResultUse.NONE;
  }

  @Override
  public ToolResult after(GatedCall call, ToolResult result) {
    ResultUse use = resultUse(call);
    if (use == ResultUse.NONE) {
      return result;
    }
    if (firstEntry(call, false) != null) {
      observe(call, result, judge(call, result, false));
    }
    ResultVerdict verdict = judge(call, result, true);
    if (use == ResultUse.READS) {
      observe(call, result, verdict);
      return result;
    }
    if (verdict.withheldBy() != null) {
      return withhold(call, verdict);
    }
    boolean masks = !verdict.mask().isEmpty() || call.isRestored();
    ResultRules rules = call.policy().rules().results();
    if (result.unread() != null
        && (masks || rules.readsResultOf(call.tool(), call.call().serverName()))) {
      return cannotMask(call, "it holds " + result.unread());
    }
    if (!masks) {
      return result;
    }
    try {
      return mask(call, result, verdict);
    } catch (UndecidableException | StoreException e) {
      return cannotMask(call, String.valueOf(e.getMessage()));
    }
  }

  @Override
  public ToolResult unwritable(GatedCall call, String cause) {
    return cannotMask(call, cause);
  }

  private ToolResult mask(GatedCall call, ToolResult result, ResultVerdict verdict) {
    MaskOwner owner = MaskOwner.of(call.scope());
    var masker =
        new Masker(
            verdict.mask(),
            (kind, value) -> values.placeholder(owner, kind, value),
            call.restoredValues());
    ToolResult masked = result.maskedBy(masker);
    if (masker.counts().isEmpty()) {
      return result;
    }
    if (call.policy().rules().results().restoresAny() && !owner.isShared()) {
      values.keep(owner, masker.found());
      // The model's hook sees only placeholders, and a restored value must keep its origin.
      if (call.call().modelHookReportsResult() && !masker.found().isEmpty()) {
        List<String> found = masker.found().values().stream().map(MaskedValue::text).toList();
        memory.returned(call.scope(), call.tool(), Json.write(found));
      }
    }
    call.resultNotes().add(masker.counts(), null, true);
    return masked;
  }

  private static void observe(GatedCall call, ToolResult result, ResultVerdict verdict) {
    Masker masker = new Masker(verdict.mask(), Placeholders::unnamed, Map.of());
    result.texts().forEach(masker::text);
    call.resultNotes().add(masker.counts(), verdict.withheldBy(), false);
    call.keepOutOfRecord(verdict.mask());
  }

  private ResultVerdict judge(GatedCall call, ToolResult result, boolean enforced) {
    Policy rules = call.policy().rules();
    return rules
        .results()
        .judge(
            () -> memory.input(rules, call.asRun(), call.scope(), call.fork().at()),
            call.tool(),
            call.call().serverName(),
            call.call().mcp() == null ? result.main() : ContentBlocks.dataOf(result),
            result.isError(),
            enforced);
  }

  private ToolResult cannotMask(GatedCall call, String cause) {
    String reason = "it cannot be checked: " + cause;
    notices.warnOnce(
        "mask " + call.tool(), "a result of " + call.tool() + " was withheld, since " + reason);
    String entry = Objects.requireNonNullElse(firstEntry(call, true), "restore_for");
    return withhold(call, new ResultVerdict(Mask.NOTHING, entry, reason, true));
  }

  private static ToolResult withhold(GatedCall call, ResultVerdict verdict) {
    call.resultNotes().add(Map.of(), verdict.withheldBy(), true);
    return ToolResult.failure(verdict.message(call.tool()));
  }

  private static @Nullable String firstEntry(GatedCall call, boolean enforced) {
    ResultRules rules = call.policy().rules().results();
    return rules.firstFor(call.tool(), call.call().serverName(), enforced);
  }
}
