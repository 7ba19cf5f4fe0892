package deliberate.internal.gate;

import deliberate.api.Registration;
import deliberate.api.Rule;
import deliberate.api.Verdict;
import deliberate.internal.policy.Arguments;
import deliberate.internal.policy.Judgement;
import deliberate.internal.run.CallScope;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;

/** Rules that the application added in code. They can only make a verdict stricter. */
final class JavaRules {
  private final Map<Long, Rule> rules = new ConcurrentSkipListMap<>();
  private final AtomicLong added = new AtomicLong();

  Registration add(Rule rule) {
    long key = added.incrementAndGet();
    rules.put(key, rule);
    return () -> rules.remove(key);
  }

  boolean isEmpty() {
    return rules.isEmpty();
  }

  Judgement tighten(Judgement judgement, Call call, CallScope scope) {
    if (rules.isEmpty() || judgement.verdict() instanceof Verdict.Deny) {
      return judgement;
    }
    Verdict verdict = judgement.verdict();
    for (Rule rule : rules.values()) {
      if (!(call.judged() instanceof Arguments.Values arguments)) {
        String cause = ((Arguments.Unreadable) call.judged()).cause();
        return failed(judgement, rule, "the arguments cannot be read: " + cause);
      }
      var args = Collections.unmodifiableMap(arguments.values());
      try {
        boolean stricter =
            verdict instanceof Verdict.Allow || rule.verdict() instanceof Verdict.Deny;
        if (stricter
            && rule.when()
                .matches(
                    new Rule.Input(call.tool(), args, scope.principal(), scope.conversation()))) {
          verdict = rule.verdict();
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

  private static Judgement failed(Judgement judgement, Rule rule, String cause) {
    String id = rule.verdict().rule();
    Verdict denial = new Verdict.Deny(id, "rule " + id + " cannot be evaluated: " + cause);
    return new Judgement(denial, judgement.observed(), judgement.charges(), true);
  }
}
