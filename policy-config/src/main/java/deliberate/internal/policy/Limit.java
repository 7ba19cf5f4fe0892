package deliberate.internal.policy;

import deliberate.api.Verdict;
import deliberate.internal.condition.CelValues;
import deliberate.internal.condition.Expression;
import deliberate.internal.condition.UndecidableException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rule's {@code limit}. With no {@code sum} it counts calls. */
record Limit(
    @Nullable Expression sum, BigDecimal max, LimitCharge.Per per, @Nullable Expression by) {
  LimitCharge charge(String rule, ConditionInputs facts, Verdict exceeded, boolean enforced) {
    String key = by == null ? "" : CelValues.key(by.evaluate(facts));
    return new LimitCharge(rule, key, amount(facts), max, per, exceeded, enforced);
  }

  List<Expression> expressions() {
    List<Expression> all = new ArrayList<>();
    if (sum != null) {
      all.add(sum);
    }
    if (by != null) {
      all.add(by);
    }
    return all;
  }

  private BigDecimal amount(ConditionInputs facts) {
    if (sum == null) {
      return BigDecimal.ONE;
    }
    if (!(sum.evaluate(facts) instanceof Number number)) {
      throw new UndecidableException("the amount `" + sum.written() + "` is not a number");
    }
    BigDecimal amount = CelValues.decimal(number);
    if (amount.signum() < 0) {
      throw new UndecidableException("the amount `" + sum.written() + "` is negative");
    }
    return amount;
  }
}
