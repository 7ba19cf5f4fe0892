package deliberate.internal.policy;

import deliberate.api.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one call as the rules are tried in order. The first match decides, but some holds
 * leave a later rule its say: a pack's, and one that matches only the tool's name on its server.
 */
final class VerdictSoFar {
  private enum Asks {
    EVERY_RULE,
    /** Those that are for the name that the model sees, and not for the one on the server. */
    RULES_FOR_SEEN_NAME,
    NO_RULE
  }

  private final PolicyInput input;
  private Asks asks = Asks.EVERY_RULE;
  private @Nullable Verdict decided;
  private @Nullable Verdict atLeast;
  private boolean failed;

  VerdictSoFar(PolicyInput input) {
    this.input = input;
  }

  boolean asks(RuleHeader rule) {
    return switch (asks) {
      case EVERY_RULE -> true;
      case RULES_FOR_SEEN_NAME -> !rule.tools().matches(input.onServer().tool());
      case NO_RULE -> false;
    };
  }

  /** Takes an enforced rule's match, and says what came of it. */
  String add(PolicyRule rule, PolicyRule.Match match) {
    Verdict verdict = match.verdict();
    if (!match.certain()) {
      atLeast = atLeast == null ? verdict : Effect.stricter(atLeast, verdict);
      return "cannot inspect the call, so the verdict is at least " + Effect.of(verdict).word();
    }
    if (!(verdict instanceof Verdict.Hold)) {
      asks = Asks.NO_RULE;
    } else if (!(rule instanceof PackRule)) {
      asks = rule.header().tools().matches(input.tool()) ? Asks.NO_RULE : Asks.RULES_FOR_SEEN_NAME;
    }
    if (decided == null || verdict instanceof Verdict.Deny) {
      decided = verdict;
      return asks == Asks.NO_RULE
          ? "matches and decides"
          : "matches and holds the call, unless a later rule denies it";
    }
    if (verdict instanceof Verdict.Hold later && later.assignee() != null) {
      decided = Effect.withAssigneeOf(later, decided);
      return "matches, and assigns the hold of " + decided.rule() + " to " + later.assignee();
    }
    return "matches, but the hold of " + decided.rule() + " stands";
  }

  /** An enforced rule could not be evaluated. */
  void fail(Verdict denial) {
    if (!(decided instanceof Verdict.Deny)) {
      decided = denial;
      failed = true;
      asks = Asks.NO_RULE;
    }
  }

  boolean isDecided() {
    return decided != null;
  }

  boolean failed() {
    return failed;
  }

  Verdict or(Verdict fallback) {
    Verdict verdict = decided != null ? decided : fallback;
    return atLeast == null ? verdict : Effect.stricter(verdict, atLeast);
  }
}
