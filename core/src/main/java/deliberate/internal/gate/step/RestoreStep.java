package deliberate.internal.gate.step;

import deliberate.api.Refusal;
import deliberate.internal.call.Call;
import deliberate.internal.masked.MaskOwner;
import deliberate.internal.masked.MaskedValues;
import deliberate.internal.notice.Notices;
import deliberate.internal.policy.Arguments;
import deliberate.internal.policy.RestoredArguments;
import deliberate.internal.policy.ResultRules;
import deliberate.internal.store.StoreException;
import org.jspecify.annotations.Nullable;

/**
 * Puts masked values back into a {@code restore_for} tool's arguments, for the rules and the tool.
 */
public record RestoreStep(MaskedValues values, Notices notices) implements Step {
  @Override
  public @Nullable Refusal before(GatedCall call) {
    ResultRules rules = call.policy().rules().results();
    if (!call.policy().enforces() || !rules.restoresFor(call.tool())) {
      return null;
    }
    Call made = call.call();
    // A framework may have repaired arguments that are not quite JSON.
    Arguments given =
        made.sent().arguments() instanceof Arguments.Values
            ? made.sent().arguments()
            : made.judged();
    if (!(given instanceof Arguments.Values sent)) {
      return null;
    }
    MaskOwner owner = MaskOwner.of(call.scope());
    try {
      var restored =
          new RestoredArguments(
              rules, call.tool(), sent.values(), placeholder -> values.find(owner, placeholder));
      if (restored.problem() != null) {
        return owner.isShared()
            ? cannotRestore(
                call,
                "its caller cannot be told from others; give the call a conversation, a session or a run of its own")
            : Refusals.because(call.tool(), restored.problem());
      }
      if (restored.values().isEmpty()) {
        return null;
      }
      if (made.restoring() == null) {
        return cannotRestore(
            call,
            "it is called in a way that cannot change its arguments; with the API, use run.callWith");
      }
      call.restore(made.withRestored(restored.arguments()), restored.values());
      return null;
    } catch (StoreException e) {
      return Refusals.because(call.tool(), e.getMessage());
    } catch (ReflectiveOperationException e) {
      return cannotRestore(call, "an argument cannot be rebuilt with it; take it as a String");
    }
  }

  private Refusal cannotRestore(GatedCall call, String cause) {
    notices.warnOnce("restore " + cause, call.tool() + " cannot be given a masked value: " + cause);
    return Refusals.because(
        call.tool(), "it cannot be given masked values here. Do not try again; tell the user");
  }
}
