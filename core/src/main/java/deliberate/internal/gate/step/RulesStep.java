package deliberate.internal.gate.step;

import deliberate.api.Refusal;
import deliberate.api.Verdict;
import deliberate.internal.activepolicy.PolicySnapshot;
import deliberate.internal.history.ConversationMemory;
import deliberate.internal.pack.Exemptions;
import deliberate.internal.policy.ConditionInputs;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.PolicyInput;
import deliberate.internal.tool.Parameters;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks the rules, and refuses what they deny. {@link ApprovalStep} sees to holds and limits. */
public record RulesStep(ConversationMemory memory) implements Step {
  private static final String CAPABILITY_RULE = "capability";

  @Override
  public @Nullable Refusal before(GatedCall call) {
    PolicySnapshot policy = call.policy();
    PolicyInput input =
        memory
            .input(policy.rules(), call.asRun(), call.scope(), call.fork().at())
            .restoring(call.hiddenValues());
    ConditionInputs reading = policy.rules().read(input);
    call.ruledOn = reading;
    Parameters declared = input.arguments().declared();
    if (call.call().sent().recorded() instanceof Map<?, ?> sent
        && Exemptions.restOn(declared, sent)) {
      call.fork().section("parameters", declared.names());
    }
    Judgement judgement =
        policy.tighten(policy.rules().judge(reading, null), input, call.scope().conversation());
    boolean enforced = policy.enforces();
    // A capability needs a rule in its own name, in every mode: the default is not enough.
    if (call.terms().kind() == EntryTerms.Kind.CAPABILITY && !policy.rules().grants(input)) {
      enforced = true;
      if (!(judgement.verdict() instanceof Verdict.Deny) || judgement.verdict().rule() == null) {
        String reason = "no rule allows it by name; add {tool: " + call.tool() + ", effect: allow}";
        judgement = Judgement.of(new Verdict.Deny(CAPABILITY_RULE, reason));
      }
    }
    call.judged(judgement, enforced);
    return enforced && judgement.verdict() instanceof Verdict.Deny
        ? Refusals.of(call.tool(), call.judgement().verdict())
        : null;
  }
}
