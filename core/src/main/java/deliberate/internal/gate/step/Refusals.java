package deliberate.internal.gate.step;

import deliberate.api.Refusal;
import deliberate.api.Verdict;
import org.jspecify.annotations.Nullable;

/** The words in which a caller is told that its call was not run. */
public final class Refusals {
  private Refusals() {}

  /** For a fault, such as a store that is out. */
  public static Refusal because(String tool, String cause) {
    return denied(tool, tool + " was not run, because " + cause, null);
  }

  static Refusal of(String tool, Verdict denial) {
    String by = denial.rule() == null ? "the policy's default" : "rule " + denial.rule();
    String reason = denial.reason() == null ? "" : ": " + denial.reason();
    // The reason for a rule's error names the rule already.
    String why =
        reason.startsWith(": " + by + " ") ? ", since " + denial.reason() : " by " + by + reason;
    return denied(tool, tool + " was not run. Denied" + why, denial.rule());
  }

  static Refusal denied(String tool, String message, @Nullable String rule) {
    return new Refusal(Refusal.Kind.DENIED, tool, message, rule, null);
  }
}
