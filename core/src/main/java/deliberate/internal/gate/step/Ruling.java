package deliberate.internal.gate.step;

import deliberate.api.Refusal;
import deliberate.api.Verdict;
import deliberate.internal.history.CallPast;
import deliberate.internal.policy.ConditionInputs;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.LimitCharge;
import deliberate.internal.policy.Policy;
import deliberate.internal.policy.PolicyInput;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the config's rules said of a call, and on what.
 *
 * @param reading the parts of the call that the rules have worked out
 * @param ungranted the denial of a capability that no rule allows in its own name
 * @param isEnforced whether the verdict binds, and is not only recorded
 */
record Ruling(
    CallPast past,
    PolicyInput input,
    ConditionInputs reading,
    Judgement judgement,
    Verdict.@Nullable Deny ungranted,
    boolean isEnforced) {
  private static final String CAPABILITY_RULE = "capability";

  static Ruling of(GatedCall call, CallPast past) {
    Policy rules = call.policy().rules();
    PolicyInput input = past.input(call.asRun(), call.fork().at()).restoring(call.hiddenValues());
    ConditionInputs reading = rules.read(input);
    Judgement judgement = rules.judge(reading, null);
    // A capability needs a rule in its own name, in every mode: the default is not enough.
    if (call.terms().kind() == EntryTerms.Kind.CAPABILITY && !rules.grants(input)) {
      String reason = "no rule allows it by name; add {tool: " + call.tool() + ", effect: allow}";
      return new Ruling(
          past, input, reading, judgement, new Verdict.Deny(CAPABILITY_RULE, reason), true);
    }
    return new Ruling(past, input, reading, judgement, null, call.policy().enforces());
  }

  Verdict verdict() {
    return orUngranted(judgement).verdict();
  }

  /** Notes this judgement, or a stricter one, on the call. Returns the refusal if it denies. */
  @Nullable Refusal apply(GatedCall call, Judgement last) {
    Judgement binding = orUngranted(last);
    call.judged(binding, isEnforced);
    return isEnforced && binding.verdict() instanceof Verdict.Deny
        ? Refusals.of(call.tool(), call.judgement().verdict())
        : null;
  }

  /** Whether a call that has met the earlier ruling's hold and limits has met this one's too. */
  boolean asksNoMoreThan(Ruling earlier) {
    Verdict verdict = verdict();
    Verdict before = earlier.judgement.verdict();
    boolean isSameHold =
        verdict instanceof Verdict.Hold
            && before instanceof Verdict.Hold
            && Objects.equals(verdict.rule(), before.rule());
    return (verdict instanceof Verdict.Allow || isSameHold)
        && judgement.charges().stream()
            .filter(LimitCharge::enforced)
            .allMatch(earlier.judgement.charges()::contains);
  }

  /** For a call that was let through, but of which this later ruling asks more. */
  @Nullable Refusal refuseOvertaken(GatedCall call) {
    return verdict() instanceof Verdict.Deny
        ? apply(call, judgement)
        : Refusals.because(
            call.tool(),
            "another call of its conversation started first, so that other rules apply; call it again");
  }

  /** A rule that denies the call says more than the lack of one that allows it. */
  private Judgement orUngranted(Judgement said) {
    boolean isDeniedByRule =
        said.verdict() instanceof Verdict.Deny && said.verdict().rule() != null;
    return ungranted == null || isDeniedByRule ? said : Judgement.of(ungranted);
  }
}
