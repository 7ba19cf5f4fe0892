package deliberate.internal.gate.step;

import deliberate.api.Refusal;
import deliberate.api.Verdict;
import deliberate.internal.activepolicy.PolicySnapshot;
import deliberate.internal.history.ConversationMemory;
import deliberate.internal.pack.Exemptions;
import deliberate.internal.tool.Parameters;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks the rules, and refuses what they deny. {@link ApprovalStep} sees to holds and limits. */
public record RulesStep(ConversationMemory memory) implements Step {

  @Override
  public @Nullable Refusal before(GatedCall call) {
    PolicySnapshot policy = call.policy();
    boolean willStart = policy.enforces() && RememberCallStep.startsInHistory(call);
    Ruling ruling = Ruling.of(call, memory.past(policy.rules(), call.scope(), willStart));
    // Only a call that goes on to start has its past checked against the store.
    if (ruling.past().isAssumed() && !(ruling.verdict() instanceof Verdict.Allow)) {
      ruling = Ruling.of(call, memory.past(policy.rules(), call.scope(), false));
    }
    call.ruling = ruling;
    Parameters declared = ruling.input().arguments().declared();
    if (call.call().sent().recorded() instanceof Map<?, ?> sent
        && Exemptions.restOn(declared, sent)) {
      call.fork().section("parameters", declared.names());
    }
    return ruling.apply(
        call, policy.tighten(ruling.judgement(), ruling.input(), call.scope().conversation()));
  }
}
