package deliberate.internal.condition;

import static deliberate.internal.condition.NotPlainException.present;
import static deliberate.internal.condition.NotPlainException.unless;

import com.google.re2j.Pattern;
import deliberate.internal.condition.PlainTerm.Op;
import deliberate.internal.sql.SqlReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a plain expression once. It has no errors of its own: wherever CEL might give one, it
 * gives up, and the library evaluates the whole expression.
 */
final class PlainEvaluation {
  /** Up to here a double holds every whole number. */
  private static final long EXACT = 1L << 53;

  private final Variables variables;
  private final List<Object> items = new ArrayList<>(0);
  private int steps;

  private PlainEvaluation(Variables variables) {
    this.variables = variables;
  }

  /** What CEL would give, or null if only CEL can tell. */
  static @Nullable Object of(PlainTerm term, Variables variables) {
    try {
      return new PlainEvaluation(variables).value(term);
    } catch (NotPlainException | UndecidableException | ArithmeticException e) {
      return null;
    }
  }

  /** Most terms are a literal or a field of a variable, and are spared the general case. */
  private Object value(@Nullable PlainTerm given) throws NotPlainException {
    PlainTerm term = present(given);
    if (term.op() == Op.LITERAL) {
      return present(term.constant());
    }
    PlainTerm of = term.left();
    return term.op() == Op.SELECT && of != null && of.op() == Op.VARIABLE
        ? present(map(variable(of)).get(term.constant()))
        : operation(term);
  }

  private Object variable(PlainTerm term) throws NotPlainException {
    return present(variables.variable((String) present(term.constant())));
  }

  private Object operation(PlainTerm term) throws NotPlainException {
    Object constant = term.constant();
    return switch (term.op()) {
      case LITERAL -> present(constant);
      case LIST -> list(term);
      case VARIABLE -> variable(term);
      case ITEM -> items.get((Integer) present(constant));
      case SELECT -> present(map(left(term)).get(constant));
      case HAS -> map(left(term)).containsKey(constant);
      case NOT -> !truth(left(term));
      case AND -> truth(left(term)) && truth(right(term));
      case OR -> truth(left(term)) || truth(right(term));
      case EQUAL -> equal(left(term), right(term));
      case UNEQUAL -> !equal(left(term), right(term));
      case LESS -> compare(left(term), right(term)) < 0;
      case AT_MOST -> compare(left(term), right(term)) <= 0;
      case GREATER -> compare(left(term), right(term)) > 0;
      case AT_LEAST -> compare(left(term), right(term)) >= 0;
      case IN -> isIn(left(term), right(term));
      case PLUS, MINUS, TIMES -> arithmetic(term.op(), left(term), right(term));
      case SIZE -> (long) size(left(term));
      case STARTS_WITH -> text(left(term)).startsWith(text(right(term)));
      case ENDS_WITH -> text(left(term)).endsWith(text(right(term)));
      case CONTAINS -> text(left(term)).contains(text(right(term)));
      case MATCHES -> ((Pattern) present(constant)).matcher(text(left(term))).find();
      case SQL_KIND -> SqlReader.kind(text(left(term))).label();
      case ORIGIN -> variables.origin(left(term));
      case EXISTS, ALL, FILTER -> loop(term);
      case OTHER -> throw new NotPlainException();
    };
  }

  private Object left(PlainTerm term) throws NotPlainException {
    return value(term.left());
  }

  private Object right(PlainTerm term) throws NotPlainException {
    return value(term.right());
  }

  private List<Object> list(PlainTerm term) throws NotPlainException {
    List<Object> list = new ArrayList<>();
    for (Object item : (List<?>) present(term.constant())) {
      list.add(value((PlainTerm) item));
    }
    return list;
  }

  private Object loop(PlainTerm term) throws NotPlainException {
    if (!(left(term) instanceof List<?> list)) {
      throw new NotPlainException();
    }
    boolean all = term.op() == Op.ALL;
    List<Object> kept = new ArrayList<>(0);
    for (Object item : list) {
      // CEL may count a step more for each loop, so the last half of its budget is left to it.
      unless(++steps < Cel.MAX_STEPS / 2);
      items.add(item);
      boolean holds = truth(right(term));
      items.remove(items.size() - 1);
      if (term.op() != Op.FILTER && holds != all) {
        return holds;
      }
      if (term.op() == Op.FILTER && holds) {
        kept.add(item);
      }
    }
    return term.op() == Op.FILTER ? kept : all;
  }

  private static boolean equal(Object left, Object right) throws NotPlainException {
    if (left instanceof String text) {
      return text.equals(right);
    }
    if (left instanceof Number && right instanceof Number) {
      return compare(left, right) == 0;
    }
    if (left instanceof List<?> first && right instanceof List<?> second) {
      boolean same = first.size() == second.size();
      for (int i = 0; same && i < first.size(); i++) {
        same = equal(first.get(i), second.get(i));
      }
      return same;
    }
    if (left instanceof Map<?, ?> first && right instanceof Map<?, ?> second) {
      boolean same = first.keySet().equals(second.keySet());
      for (Map.Entry<?, ?> entry : first.entrySet()) {
        same = same && equal(entry.getValue(), present(second.get(entry.getKey())));
      }
      return same;
    }
    return Objects.equals(left, right);
  }

  private static int compare(Object left, Object right) throws NotPlainException {
    return left instanceof Long first && right instanceof Long second
        ? Long.compare(first, second)
        : Double.compare(real(left), real(right));
  }

  /** Leaves CEL the numbers on which ways of comparing differ. */
  private static double real(Object number) throws NotPlainException {
    if (number instanceof Long whole && whole > -EXACT && whole < EXACT) {
      return whole.doubleValue();
    }
    if (number instanceof Double real && Double.isFinite(real) && !real.equals(-0.0)) {
      return real;
    }
    throw new NotPlainException();
  }

  private static Object arithmetic(Op op, Object left, Object right) throws NotPlainException {
    if (left instanceof Long a && right instanceof Long b) {
      return op == Op.PLUS
          ? Math.addExact(a, b)
          : op == Op.MINUS ? Math.subtractExact(a, b) : Math.multiplyExact(a, b);
    }
    if (left instanceof Double a && right instanceof Double b) {
      return real(op == Op.PLUS ? a + b : op == Op.MINUS ? a - b : a * b);
    }
    throw new NotPlainException();
  }

  private static boolean isIn(Object value, Object container) throws NotPlainException {
    if (!(container instanceof List<?> list)) {
      return map(container).containsKey(text(value));
    }
    // CEL looks for a list or a map among others by stricter rules than those of ==.
    unless(value instanceof String || value instanceof Number);
    for (Object item : list) {
      if (equal(value, item)) {
        return true;
      }
    }
    return false;
  }

  private static int size(Object value) throws NotPlainException {
    if (value instanceof String text) {
      return text.codePointCount(0, text.length());
    }
    return value instanceof List<?> list ? list.size() : map(value).size();
  }

  private static boolean truth(Object value) throws NotPlainException {
    unless(value instanceof Boolean);
    return (Boolean) value;
  }

  private static String text(Object value) throws NotPlainException {
    unless(value instanceof String);
    return (String) value;
  }

  private static Map<?, ?> map(Object value) throws NotPlainException {
    unless(value instanceof Map);
    return (Map<?, ?>) value;
  }
}
