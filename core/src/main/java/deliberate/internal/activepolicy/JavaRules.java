package deliberate.internal.activepolicy;

import deliberate.api.Rule;
import deliberate.api.Verdict;
import deliberate.internal.policy.Arguments;
import deliberate.internal.policy.Effect;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.PolicyInput;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rules that the application added in code. They can only make a verdict stricter. */
final class JavaRules {
  private JavaRules() {}

  static Judgement tighten(
      Judgement judgement, List<Rule> rules, PolicyInput call, @Nullable String conversation) {
    if (judgement.verdict() instanceof Verdict.Deny) {
      return judgement;
    }
    Verdict verdict = judgement.verdict();
    for (Rule rule : rules) {
      if (!(call.arguments() instanceof Arguments.Values arguments)) {
        String cause = ((Arguments.Unreadable) call.arguments()).cause();
        return failed(judgement, rule, "the arguments cannot be read: " + cause);
      }
      var args = Collections.unmodifiableMap(arguments.values());
      try {
        boolean stricter =
            verdict instanceof Verdict.Allow
                || rule.verdict() instanceof Verdict.Deny
                || Effect.lacksAssignee(verdict);
        if (stricter && matches(rule, call, args, conversation)) {
          verdict = Effect.stricter(verdict, rule.verdict());
        }
      } catch (RuntimeException e) {
        return failed(judgement, rule, e.toString());
      }
      if (verdict instanceof Verdict.Deny) {
        break;
      }
    }
    return new Judgement(verdict, judgement.observed(), judgement.charges(), false);
  }

  private static boolean matches(
      Rule rule,
      PolicyInput call,
      Map<String, @Nullable Object> args,
      @Nullable String conversation) {
    return rule.when().matches(new Rule.Input(call.tool(), args, call.principal(), conversation))
        || (call.serverName() != null && matches(rule, call.onServer(), args, conversation));
  }

  private static Judgement failed(Judgement judgement, Rule rule, String cause) {
    String id = rule.verdict().rule();
    Verdict denial = new Verdict.Deny(id, "rule " + id + " cannot be evaluated: " + cause);
    return new Judgement(denial, judgement.observed(), judgement.charges(), true);
  }
}
