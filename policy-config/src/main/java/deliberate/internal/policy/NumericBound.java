package deliberate.internal.policy;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A condition of the form {@code args.amount > 500}. */
record NumericBound(String value, boolean lower, boolean inclusive, BigDecimal number) {
  private static final Pattern FORM =
      Pattern.compile("([\\w.]+)\\s*([<>])(=?)\\s*(-?\\d+(?:\\.\\d+)?)");

  static @Nullable NumericBound parse(String condition) {
    Matcher form = FORM.matcher(condition);
    return form.matches()
        ? new NumericBound(
            form.group(1),
            form.group(2).equals(">"),
            !form.group(3).isEmpty(),
            new BigDecimal(form.group(4)))
        : null;
  }

  boolean isWithin(NumericBound other) {
    int tighter = number.compareTo(other.number) * (lower ? 1 : -1);
    return value.equals(other.value)
        && lower == other.lower
        && (tighter > 0 || (tighter == 0 && (other.inclusive || !inclusive)));
  }
}
