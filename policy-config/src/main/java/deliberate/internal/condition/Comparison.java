package deliberate.internal.condition;

import com.google.re2j.Pattern;
import deliberate.internal.condition.PlainTerm.Op;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A test of some term against what is written out, as in {@code args.amount > 500}.
 *
 * @param op {@code IN} stands for {@code ==} and {@code !=} too
 * @param negated whether the test passes where {@code op} fails
 */
record Comparison(PlainTerm subject, Op op, List<?> constants, boolean negated) {
  /** Each order, as it reads with its sides exchanged. */
  private static final Map<Op, Op> MIRRORED =
      Map.of(
          Op.LESS,
          Op.GREATER,
          Op.GREATER,
          Op.LESS,
          Op.AT_MOST,
          Op.AT_LEAST,
          Op.AT_LEAST,
          Op.AT_MOST);

  /** Null if the term is anything else. */
  static @Nullable Comparison of(PlainTerm term) {
    PlainTerm left = term.left();
    PlainTerm right = term.right();
    Op op = term.op();
    if (left != null && op == Op.MATCHES && term.constant() instanceof Pattern pattern) {
      return new Comparison(left, op, List.of(pattern), false);
    }
    if (left == null || right == null) {
      return null;
    }
    boolean mirrored = left.op() == Op.LITERAL;
    PlainTerm subject = mirrored ? right : left;
    PlainTerm other = mirrored ? left : right;
    Object constant = other.op() == Op.LITERAL ? other.constant() : null;
    if (constant == null) {
      return null;
    }
    return switch (op) {
      case EQUAL, UNEQUAL -> new Comparison(subject, Op.IN, List.of(constant), op == Op.UNEQUAL);
      case IN ->
          !mirrored && constant instanceof List<?> list
              ? new Comparison(subject, op, list, false)
              : null;
      case LESS, AT_MOST, GREATER, AT_LEAST ->
          constant instanceof Number
              ? new Comparison(
                  subject, mirrored ? MIRRORED.getOrDefault(op, op) : op, List.of(constant), false)
              : null;
      case STARTS_WITH, ENDS_WITH, CONTAINS ->
          mirrored ? null : new Comparison(subject, op, List.of(constant), false);
      default -> null;
    };
  }

  Comparison opposite() {
    return new Comparison(subject, op, constants, !negated);
  }

  boolean isOrder() {
    return MIRRORED.containsKey(op);
  }

  /** Whether only its constants pass. */
  boolean listsAllThatPass() {
    return op == Op.IN && !negated;
  }

  boolean passes(Object value) {
    return negated != constants.stream().anyMatch(constant -> relates(value, constant));
  }

  private boolean relates(Object value, Object constant) {
    if (value instanceof Number first && constant instanceof Number second) {
      int order = new BigDecimal(first.toString()).compareTo(new BigDecimal(second.toString()));
      return switch (op) {
        case LESS -> order < 0;
        case AT_MOST -> order <= 0;
        case GREATER -> order > 0;
        case AT_LEAST -> order >= 0;
        default -> order == 0;
      };
    }
    String text = value.toString();
    return switch (op) {
      case STARTS_WITH -> text.startsWith(constant.toString());
      case ENDS_WITH -> text.endsWith(constant.toString());
      case CONTAINS -> text.contains(constant.toString());
      case MATCHES -> ((Pattern) constant).matcher(text).find();
      default -> value.equals(constant);
    };
  }
}
