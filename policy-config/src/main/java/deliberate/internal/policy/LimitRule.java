package deliberate.internal.policy;

import deliberate.api.Verdict;
import deliberate.internal.condition.CelValues;
import deliberate.internal.condition.Expression;
import deliberate.internal.condition.UndecidableException;
import deliberate.internal.condition.Variables;
import deliberate.internal.yaml.Durations;
import deliberate.internal.yaml.KeySpelling;
import deliberate.internal.yaml.YamlNode;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A rule that adds each call that it matches to a total. With no {@code sum} it counts calls. */
record LimitRule(
    RuleHeader header,
    @Nullable Expression sum,
    BigDecimal max,
    LimitCharge.Per per,
    @Nullable Expression by)
    implements PolicyRule {

  static LimitRule read(YamlNode rule, String id) {
    YamlNode limit = rule.get("limit").withKeys("sum", "max", "per", "by");
    BigDecimal max = limit.require("max", "10").number();
    if (max != null && max.signum() < 0) {
      limit.get("max").mustBe("a number that is not negative");
    }
    Expression sum = Expression.compile(limit.get("sum"), Expression.Result.AMOUNT);
    LimitCharge.Per per = readPer(limit.require("per", "24h"));
    Expression by = Expression.compile(limit.get("by"), Expression.Result.ANY);
    // Totals are kept by id, so an id made from the position would move them.
    rule.require("id", "daily-refunds");
    if (rule.get("effect").keyword(Effect.DENY) == Effect.ALLOW) {
      rule.get("effect").mustBe("deny or require_approval, which is what happens past the limit");
    }
    RuleHeader header = RuleHeader.read(rule, id, Effect.DENY, describe(limit));
    return new LimitRule(header, sum, max != null ? max : BigDecimal.ZERO, per, by);
  }

  private static LimitCharge.Per readPer(YamlNode node) {
    String text = KeySpelling.fold(node.text("run"));
    if (text.equals("conversation")) {
      return new LimitCharge.Per.Conversation();
    }
    if (!text.equals("run")) {
      Duration length = Durations.parse(text);
      if (length != null && !length.isZero()) {
        return new LimitCharge.Per.Window(length);
      }
      node.mustBe("run, conversation or a duration above zero, such as 24h");
    }
    return new LimitCharge.Per.Run();
  }

  private static String describe(YamlNode limit) {
    YamlNode sum = limit.get("sum");
    String what = sum.isPresent() ? "the total of " + sum.written() : "the number of calls";
    String per = limit.get("per").written().toLowerCase(Locale.ROOT);
    return "this call would take " + what + " past " + limit.get("max").written() + " per " + per;
  }

  LimitCharge charge(ConditionInputs call, Verdict exceeded) {
    String key = by == null ? "" : CelValues.key(by.evaluate(call));
    return new LimitCharge(header.id(), key, amount(call), max, per, exceeded, header.enforced());
  }

  @Override
  public List<Expression> expressions() {
    List<Expression> all = new ArrayList<>(PolicyRule.super.expressions());
    if (sum != null) {
      all.add(sum);
    }
    if (by != null) {
      all.add(by);
    }
    return all;
  }

  private BigDecimal amount(ConditionInputs call) {
    if (sum == null) {
      return BigDecimal.ONE;
    }
    BigDecimal amount = amount(sum, call);
    Variables renamed = call.withServerNames(sum);
    return renamed == null ? amount : amount.max(amount(sum, renamed));
  }

  private static BigDecimal amount(Expression sum, Variables call) {
    if (!(sum.evaluate(call) instanceof Number number)) {
      throw new UndecidableException("the amount `" + sum.written() + "` is not a number");
    }
    BigDecimal amount = CelValues.decimal(number);
    if (amount.signum() < 0) {
      throw new UndecidableException("the amount `" + sum.written() + "` is negative");
    }
    return amount;
  }
}
