package deliberate.internal.condition;

import deliberate.internal.condition.PlainTerm.Op;
import deliberate.internal.condition.PlainTerm.Sort;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What an expression asks of {@code tool}, and of the {@code tool} of calls in {@code history}. */
public final class ToolNameTests {
  /** How the whole expression moves when a part becomes true, or larger. */
  private enum Direction {
    SAME,
    OPPOSITE,
    UNKNOWN;

    Direction reversed() {
      return this == UNKNOWN ? this : this == SAME ? OPPOSITE : SAME;
    }
  }

  /** {@code passes} is null where the name is used in some other way than a comparison. */
  private record Test(boolean inHistory, @Nullable Predicate<String> passes) {}

  private final Set<String> names = new LinkedHashSet<>();

  /** Those that may make the expression true by passing. */
  private final List<Test> tests = new ArrayList<>();

  ToolNameTests(PlainTerm term) {
    visit(term, Direction.SAME);
  }

  /** The whole names that a tool's is compared with. */
  public Set<String> names() {
    return names;
  }

  /**
   * Whether the expression may be true under a tool's name on its server, and not under the one
   * that the model sees. So {@code h.tool == 'read_inbox'} finds {@code alt_1_read_inbox}, but that
   * call never makes {@code !history.exists(h, h.tool == 'read_inbox')} false.
   */
  public boolean needsServerName(boolean inHistory, String seen, String onServer) {
    for (Test test : tests) {
      Predicate<String> passes = test.passes();
      if (test.inHistory() == inHistory
          && (passes == null || (passes.test(onServer) && !passes.test(seen)))) {
        return true;
      }
    }
    return false;
  }

  private void visit(@Nullable PlainTerm term, Direction direction) {
    if (term == null) {
      return;
    }
    Comparison comparison = Comparison.of(term);
    PlainTerm left = term.left();
    PlainTerm right = term.right();
    if (isName(term)) {
      add(term, null, direction);
      visit(left, Direction.UNKNOWN);
    } else if (comparison != null) {
      compared(comparison, comparison.negated() ? direction.reversed() : direction);
    } else if (term.op() == Op.IN
        && left != null
        && left.op() == Op.LITERAL
        && right != null
        && right.op() == Op.OTHER
        && right.right() != null
        && isName(right.right())) {
      // 'refund' in history.map(h, h.tool)
      compared(
          new Comparison(right.right(), Op.IN, List.of(String.valueOf(left.constant())), false),
          direction);
      visit(right.left(), direction);
    } else if (term.op() == Op.LIST && term.constant() instanceof List<?> items) {
      items.forEach(item -> operand((PlainTerm) item, direction));
    } else {
      operands(term, direction);
    }
  }

  private void operands(PlainTerm term, Direction direction) {
    Direction ofLeft =
        switch (term.op()) {
          case NOT, UNEQUAL, LESS, AT_MOST, ALL -> direction.reversed();
          case TIMES -> Direction.UNKNOWN;
          default -> direction;
        };
    Direction ofRight =
        switch (term.op()) {
          case UNEQUAL, GREATER, AT_LEAST, MINUS -> direction.reversed();
          case TIMES -> Direction.UNKNOWN;
          default -> direction;
        };
    if (term.op() == Op.EQUAL || term.op() == Op.UNEQUAL) {
      operand(term.left(), ofLeft);
      operand(term.right(), ofRight);
    } else {
      visit(term.left(), ofLeft);
      visit(term.right(), ofRight);
    }
  }

  /** A truth or a count that is used as a value may move the whole either way. */
  private void operand(@Nullable PlainTerm term, Direction direction) {
    boolean either = term != null && (term.type() == Sort.BOOL || term.op() == Op.SIZE);
    visit(term, either ? Direction.UNKNOWN : direction);
  }

  /** {@code direction} is that of the comparison without its negation. */
  private void compared(Comparison comparison, Direction direction) {
    PlainTerm subject = comparison.subject();
    List<?> constants = comparison.constants();
    if (isName(subject)) {
      if (comparison.op() == Op.IN) {
        constants.forEach(name -> names.add(String.valueOf(name)));
      }
      add(subject, (comparison.negated() ? comparison.opposite() : comparison)::passes, direction);
      visit(subject.left(), Direction.UNKNOWN);
    } else if (comparison.op() == Op.LESS
        || comparison.op() == Op.AT_MOST
        || constants.equals(List.of(false))
        || (constants.equals(List.of(0L)) && !comparison.isOrder())) {
      visit(subject, direction.reversed());
    } else if (comparison.isOrder() || constants.equals(List.of(true))) {
      visit(subject, direction);
    } else {
      operand(subject, direction);
    }
  }

  private void add(PlainTerm name, @Nullable Predicate<String> passes, Direction direction) {
    if (direction != Direction.OPPOSITE) {
      tests.add(new Test(name.op() == Op.SELECT, passes));
    }
  }

  private static boolean isName(PlainTerm term) {
    PlainTerm of = term.left();
    return term.isVariable("tool")
        || (term.op() == Op.SELECT && "tool".equals(term.constant()) && of != null && of.isCall());
  }
}
