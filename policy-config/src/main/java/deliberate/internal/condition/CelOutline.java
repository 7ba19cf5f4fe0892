package deliberate.internal.condition;

import deliberate.internal.condition.PlainTerm.Op;
import deliberate.internal.condition.PlainTerm.Sort;
import deliberate.internal.yaml.UserPatterns;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Puts an expression that only the CEL library can read into the terms of a plain one, so that one
 * set of checks serves both. An outline is never evaluated.
 */
final class CelOutline {
  private static final Map<String, Op> TESTS =
      Map.ofEntries(
          Map.entry("!_", Op.NOT),
          Map.entry("_&&_", Op.AND),
          Map.entry("_||_", Op.OR),
          Map.entry("_==_", Op.EQUAL),
          Map.entry("_!=_", Op.UNEQUAL),
          Map.entry("_<_", Op.LESS),
          Map.entry("_<=_", Op.AT_MOST),
          Map.entry("_>_", Op.GREATER),
          Map.entry("_>=_", Op.AT_LEAST),
          Map.entry("@in", Op.IN),
          Map.entry("startsWith", Op.STARTS_WITH),
          Map.entry("endsWith", Op.ENDS_WITH),
          Map.entry("contains", Op.CONTAINS));

  private static final Map<String, Op> VALUES =
      Map.of(
          "size",
          Op.SIZE,
          "_+_",
          Op.PLUS,
          "_-_",
          Op.MINUS,
          "_*_",
          Op.TIMES,
          "sqlKind",
          Op.SQL_KIND,
          Cel.ORIGIN,
          Op.ORIGIN);

  private final List<String> itemNames = new ArrayList<>();
  private final List<Sort> itemTypes = new ArrayList<>();

  private CelOutline() {}

  static PlainTerm of(CelExpr expression) {
    return new CelOutline().term(expression);
  }

  private PlainTerm term(CelExpr expression) {
    return switch (expression.getKind()) {
      case CONSTANT -> constant(expression.constant());
      case IDENT -> variable(expression.ident().name());
      case SELECT -> {
        CelExpr.CelSelect select = expression.select();
        Op op = select.testOnly() ? Op.HAS : Op.SELECT;
        yield new PlainTerm(op, Sort.DYN, select.field(), term(select.operand()), null);
      }
      case LIST -> list(terms(expression.list().elements()));
      case MAP -> {
        List<CelExpr> parts = new ArrayList<>();
        expression.map().entries().forEach(one -> parts.addAll(List.of(one.key(), one.value())));
        yield other("{}", terms(parts));
      }
      case CALL -> call(expression.call());
      case COMPREHENSION -> loop(expression.comprehension());
      default -> other(expression, List.of());
    };
  }

  private List<PlainTerm> terms(List<CelExpr> expressions) {
    return expressions.stream().map(this::term).toList();
  }

  private static PlainTerm constant(CelConstant constant) {
    return switch (constant.getKind()) {
      case STRING_VALUE -> new PlainTerm(Op.LITERAL, Sort.STRING, constant.stringValue());
      case INT64_VALUE -> new PlainTerm(Op.LITERAL, Sort.INT, constant.int64Value());
      case DOUBLE_VALUE -> new PlainTerm(Op.LITERAL, Sort.DOUBLE, constant.doubleValue());
      case BOOLEAN_VALUE -> new PlainTerm(Op.LITERAL, Sort.BOOL, constant.booleanValue());
      default -> other(constant, List.of());
    };
  }

  private PlainTerm variable(String name) {
    int slot = itemNames.lastIndexOf(name);
    return slot >= 0
        ? new PlainTerm(Op.ITEM, itemTypes.get(slot), slot)
        : new PlainTerm(Op.VARIABLE, name.equals("history") ? Sort.CALLS : Sort.DYN, name);
  }

  private static PlainTerm list(List<PlainTerm> items) {
    return items.stream().allMatch(item -> item.op() == Op.LITERAL)
        ? new PlainTerm(Op.LITERAL, Sort.LIST, items.stream().map(PlainTerm::constant).toList())
        : new PlainTerm(Op.LIST, Sort.LIST, items);
  }

  private PlainTerm call(CelExpr.CelCall call) {
    List<PlainTerm> operands = new ArrayList<>();
    call.target().ifPresent(target -> operands.add(term(target)));
    operands.addAll(terms(call.args()));
    String function = call.function();
    PlainTerm first = operands.isEmpty() ? null : operands.get(0);
    PlainTerm second = operands.size() == 2 ? operands.get(1) : null;
    if (second != null && second.op() == Op.LITERAL && second.constant() instanceof String text) {
      if (function.equals("_[_]")) {
        return new PlainTerm(Op.SELECT, Sort.DYN, text, first, null);
      }
      if (function.equals("matches")) {
        return new PlainTerm(Op.MATCHES, Sort.BOOL, UserPatterns.compile(text), first, null);
      }
    }
    if (function.equals("_[_]") && first != null && first.type() == Sort.CALLS) {
      return new PlainTerm(Op.ITEM, Sort.OBJECT, null, first, second);
    }
    Op op = TESTS.getOrDefault(function, VALUES.get(function));
    return op == null
        ? other(function, operands)
        : new PlainTerm(
            op, TESTS.containsKey(function) ? Sort.BOOL : Sort.DYN, null, first, second);
  }

  /** The library has expanded each macro, and its step tells which it was. */
  private PlainTerm loop(CelExpr.CelComprehension loop) {
    PlainTerm range = term(loop.iterRange());
    itemNames.add(loop.iterVar());
    itemTypes.add(range.type() == Sort.CALLS ? Sort.OBJECT : Sort.DYN);
    CelExpr.CelCall step = loop.loopStep().callOrDefault();
    List<CelExpr> parts = step.args();
    PlainTerm whole =
        switch (step.function()) {
          case "_||_" -> new PlainTerm(Op.EXISTS, Sort.BOOL, null, range, term(parts.get(1)));
          case "_&&_" -> new PlainTerm(Op.ALL, Sort.BOOL, null, range, term(parts.get(1)));
          case "_?_:_" ->
              collect(
                  new PlainTerm(Op.FILTER, range.type(), null, range, term(parts.get(0))),
                  parts.get(1).call());
          default -> collect(range, step);
        };
    itemNames.remove(itemNames.size() - 1);
    itemTypes.remove(itemTypes.size() - 1);
    return whole;
  }

  /**
   * {@code map} and {@code filter} add a list of one to their result; {@code exists_one} adds 1.
   */
  private PlainTerm collect(PlainTerm range, CelExpr.CelCall addition) {
    List<PlainTerm> added = terms(addition.args().get(1).listOrDefault().elements());
    if (added.isEmpty()) {
      PlainTerm one = new PlainTerm(Op.LITERAL, Sort.INT, 1L);
      return new PlainTerm(
          Op.EQUAL, Sort.BOOL, null, new PlainTerm(Op.SIZE, Sort.INT, null, range, null), one);
    }
    PlainTerm item = added.get(0);
    return item.op() == Op.ITEM
            && item.constant() instanceof Integer slot
            && slot == itemNames.size() - 1
        ? range
        : new PlainTerm(Op.OTHER, Sort.LIST, "map", range, item);
  }

  private static PlainTerm other(Object name, List<PlainTerm> operands) {
    return new PlainTerm(
        Op.OTHER, Sort.DYN, name, new PlainTerm(Op.LIST, Sort.LIST, operands), null);
  }
}
