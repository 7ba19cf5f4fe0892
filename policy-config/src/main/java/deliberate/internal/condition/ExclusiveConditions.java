package deliberate.internal.condition;

import deliberate.internal.condition.PlainTerm.Op;
import deliberate.internal.condition.PlainTerm.Sort;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells whether two conditions can never both be true. It says yes only where that is certain. */
public final class ExclusiveConditions {
  private static final PlainTerm TRUE = new PlainTerm(Op.LITERAL, Sort.BOOL, true);

  /** A term, and whether it is to be true or false. */
  private record Claim(PlainTerm term, boolean holds) {
    static Claim of(@Nullable PlainTerm given, boolean holds) {
      PlainTerm term = Objects.requireNonNull(given);
      return term.op() == Op.NOT ? of(term.left(), !holds) : new Claim(term, holds);
    }

    boolean needsEither() {
      return term.op() == (holds ? Op.OR : Op.AND);
    }

    boolean needsBoth() {
      return term.op() == (holds ? Op.AND : Op.OR);
    }

    Claim left() {
      return of(term.left(), holds);
    }

    Claim right() {
      return of(term.right(), holds);
    }

    @Nullable Comparison comparison() {
      Comparison found = Comparison.of(term);
      return found == null || holds ? found : found.opposite();
    }
  }

  private ExclusiveConditions() {}

  /** An absent condition is always true. {@code tool} is the call's, if that is known. */
  public static boolean exclude(
      @Nullable Expression first, @Nullable Expression second, @Nullable String tool) {
    return exclude(claim(first, tool), claim(second, tool));
  }

  private static Claim claim(@Nullable Expression condition, @Nullable String tool) {
    PlainTerm term = condition == null ? TRUE : condition.outline();
    if (tool != null) {
      PlainTerm name = new PlainTerm(Op.VARIABLE, Sort.STRING, "tool");
      PlainTerm isTool =
          new PlainTerm(
              Op.EQUAL, Sort.BOOL, null, name, new PlainTerm(Op.LITERAL, Sort.STRING, tool));
      term = new PlainTerm(Op.AND, Sort.BOOL, null, isTool, term);
    }
    return Claim.of(term, true);
  }

  private static boolean exclude(Claim first, Claim second) {
    if (same(first.term(), second.term())) {
      return first.holds() != second.holds();
    }
    if (first.needsEither()) {
      return exclude(first.left(), second) && exclude(first.right(), second);
    }
    if (second.needsEither() || (second.needsBoth() && !first.needsBoth())) {
      return exclude(second, first);
    }
    if (first.needsBoth()) {
      return exclude(first.left(), second) || exclude(first.right(), second);
    }
    Comparison one = first.comparison();
    Comparison other = second.comparison();
    return one != null
        && other != null
        && same(one.subject(), other.subject())
        && exclude(one, other);
  }

  private static boolean exclude(Comparison one, Comparison other) {
    if (one.listsAllThatPass()) {
      return one.constants().stream().noneMatch(other::passes);
    }
    if (other.listsAllThatPass()) {
      return exclude(other, one);
    }
    if (!one.isOrder() || !other.isOrder()) {
      return false;
    }
    // Two ranges that meet do so at a bound, between the bounds, or just beyond them.
    BigDecimal a = new BigDecimal(one.constants().get(0).toString());
    BigDecimal b = new BigDecimal(other.constants().get(0).toString());
    BigDecimal between = a.add(b).multiply(new BigDecimal("0.5"));
    return List.of(a, b, between, a.min(b).subtract(BigDecimal.ONE), a.max(b).add(BigDecimal.ONE))
        .stream()
        .noneMatch(value -> one.passes(value) && other.passes(value));
  }

  /** Equality, but for the sorts, which an outline knows less well. */
  private static boolean same(@Nullable Object first, @Nullable Object second) {
    if (first instanceof PlainTerm a && second instanceof PlainTerm b) {
      return a.op() == b.op()
          && same(a.constant(), b.constant())
          && same(a.left(), b.left())
          && same(a.right(), b.right());
    }
    return Objects.equals(first, second);
  }
}
