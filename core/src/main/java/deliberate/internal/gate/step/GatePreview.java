package deliberate.internal.gate.step;

import deliberate.api.Verdict;
import deliberate.internal.halt.HaltSwitch;
import deliberate.internal.history.ConversationMemory;
import deliberate.internal.limit.LimitPreview;
import deliberate.internal.policy.Judgement;

/** What the halts, rules and limits would say to a call. Nothing is held, counted or recorded. */
public record GatePreview(HaltSwitch haltSwitch, ConversationMemory memory, LimitPreview limits) {
  public Verdict of(GatedCall call) {
    if (new HaltStep(haltSwitch).before(call) != null
        || new RulesStep(memory).before(call) != null) {
      return call.judgement().verdict();
    }
    Judgement judgement = call.judgement();
    return call.policy().enforces()
        ? limits.apply(judgement, call.scope().run().totals(), call.scope().conversationKey())
        : new Verdict.Allow(null, null);
  }
}
