package deliberate.internal.console.decisions;

import deliberate.internal.record.CallState;
import org.jspecify.annotations.Nullable;

/**
 * A question that a decision put to a person, and how it ended. Its text is untrusted.
 *
 * @param atGate whether the gate held the capability, and it was not the choice that was reviewed
 * @param rule the gate's rule that held it, for as long as the approval is kept
 * @param by also set if a yes expired or was voided before it was used
 * @param choice what the person chose in place of the judge's choice
 */
public record DecisionAnswer(
    String approvalId,
    boolean atGate,
    @Nullable String rule,
    CallState state,
    @Nullable String by,
    @Nullable String reason,
    @Nullable String choice) {

  /**
   * Such as {@code Approved by ann, who chose retry in place of the judge's rollback: A freeze}.
   */
  String sentence(String judged) {
    String gate = rule == null ? "The gate" : "The gate's rule " + rule;
    String what = atGate ? gate + " held the call" : "The choice was held for review";
    String why = reason == null || reason.isBlank() ? "" : ": " + reason;
    String chose =
        choice == null ? "" : ", who chose " + choice + " in place of the judge's " + judged;
    return switch (state) {
      case HELD ->
          (atGate ? gate + " holds the call" : "The choice is held") + " until a person answers";
      case APPROVED, REJECTED ->
          (atGate ? what + ", and it was " + state.word() : state.label)
              + (by == null ? "" : " by " + by)
              + chose
              + why;
      case UNKNOWN -> what + ". The approval is no longer kept, and no record was found of its end";
      default -> {
        String end = state == CallState.VOIDED ? "was voided" : "expired";
        yield by == null
            ? what + ", and the approval " + end + " with no answer"
            : what + ". " + by + " approved, but the approval " + end + " before it was used";
      }
    };
  }

  DecisionAnswer givenBy(String name) {
    return new DecisionAnswer(approvalId, atGate, rule, state, name, reason, choice);
  }
}
