package deliberate.internal.condition;

import static deliberate.internal.condition.NotPlainException.present;
import static deliberate.internal.condition.NotPlainException.unless;

import deliberate.internal.condition.PlainTerm.Op;
import deliberate.internal.condition.PlainTerm.Sort;
import deliberate.internal.yaml.UserPatterns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads and checks a plain expression. It accepts nothing that CEL would refuse. */
final class PlainParser {
  // Well inside CEL's own bounds on length and nesting.
  private static final int MAX_LENGTH = 10_000;
  private static final int MAX_OPERATIONS = 60;

  private static final Map<String, Sort> VARIABLES =
      Map.ofEntries(
          Map.entry("tool", Sort.STRING),
          Map.entry("kind", Sort.STRING),
          Map.entry("sends", Sort.BOOL),
          Map.entry("seen", Sort.STRINGS),
          Map.entry("agent", Sort.STRING),
          Map.entry("server", Sort.STRING),
          Map.entry("annotations", Sort.OBJECT),
          Map.entry("args", Sort.OBJECT),
          Map.entry("principal", Sort.OBJECT),
          Map.entry("labels", Sort.LABELS),
          Map.entry("result", Sort.OBJECT),
          Map.entry("history", Sort.CALLS));

  private static final Map<String, Sort> DECISION_VARIABLES =
      Map.of(
          "state", Sort.OBJECT,
          "evidence", Sort.OBJECT,
          "risk", Sort.STRING,
          "decision", Sort.STRING,
          "confidence", Sort.DOUBLE);

  private static final Map<String, Op> METHODS =
      Map.of(
          "size", Op.SIZE,
          "startsWith", Op.STARTS_WITH,
          "endsWith", Op.ENDS_WITH,
          "contains", Op.CONTAINS,
          "matches", Op.MATCHES,
          "exists", Op.EXISTS,
          "all", Op.ALL,
          "filter", Op.FILTER);

  /** Each symbol comes before any that it starts with. */
  private static final List<Map.Entry<String, Op>> RELATIONS =
      List.of(
          Map.entry("==", Op.EQUAL),
          Map.entry("!=", Op.UNEQUAL),
          Map.entry("<=", Op.AT_MOST),
          Map.entry(">=", Op.AT_LEAST),
          Map.entry("<", Op.LESS),
          Map.entry(">", Op.GREATER),
          Map.entry("in", Op.IN));

  private static final Set<String> KEYWORDS =
      Set.of(
          ("true false null in as break const continue else for function if import let loop"
                  + " package namespace return var void while")
              .split(" "));

  /** CEL's names of types and namespaces, and our one variable that is never plain. */
  private static final Set<String> TAKEN =
      Set.of(
          "now int uint double bool string bytes list map type dyn null_type google strings"
              .split(" "));

  private final PlainTokens text;
  private final Map<String, Sort> variables;
  private final Set<String> names;
  private final List<String> itemNames = new ArrayList<>();
  private final List<Sort> itemTypes = new ArrayList<>();
  private int operations;

  private PlainParser(String text, Map<String, Sort> variables, Set<String> names) {
    this.variables = variables;
    this.text = new PlainTokens(text);
    this.names = names;
  }

  /** Null if the text is not plain. Adds the variables and functions that it uses to the set. */
  static @Nullable PlainTerm parse(String text, Set<String> names) {
    return parse(text, VARIABLES, names);
  }

  /** The same, for a condition in {@code decisions:}, which has no {@code origin}. */
  static @Nullable PlainTerm parseInDecision(String text, Set<String> names) {
    PlainTerm term = parse(text, DECISION_VARIABLES, names);
    return names.contains(Cel.ORIGIN) ? null : term;
  }

  private static @Nullable PlainTerm parse(
      String text, Map<String, Sort> variables, Set<String> names) {
    try {
      unless(text.length() <= MAX_LENGTH);
      PlainParser parser = new PlainParser(text, variables, names);
      PlainTerm term = parser.or();
      return parser.text.peek() < 0 ? term : null;
    } catch (NotPlainException e) {
      return null;
    }
  }

  private PlainTerm or() throws NotPlainException {
    PlainTerm left = and();
    while (text.take("||")) {
      left = logic(Op.OR, left, and());
    }
    return left;
  }

  private PlainTerm and() throws NotPlainException {
    PlainTerm left = relation();
    while (text.take("&&")) {
      left = logic(Op.AND, left, relation());
    }
    return left;
  }

  private PlainTerm logic(Op op, PlainTerm... operands) throws NotPlainException {
    for (PlainTerm operand : operands) {
      unless(operand.fits(Sort.BOOL));
    }
    return term(op, Sort.BOOL, null, operands);
  }

  private PlainTerm relation() throws NotPlainException {
    PlainTerm left = sum();
    for (Map.Entry<String, Op> relation : RELATIONS) {
      if (text.take(relation.getKey())) {
        PlainTerm right = sum();
        unless(relates(relation.getValue(), left, right));
        return term(relation.getValue(), Sort.BOOL, null, left, right);
      }
    }
    return left;
  }

  private static boolean relates(Op op, PlainTerm left, PlainTerm right) {
    if (op == Op.IN) {
      return right.fits()
          || (right.fits(Sort.STRINGS, Sort.OBJECT, Sort.LABELS) && left.fits(Sort.STRING))
          || (right.fits(Sort.INTS) && left.fits(Sort.INT));
    }
    if (op == Op.EQUAL || op == Op.UNEQUAL) {
      return right.fits() || left.fits() || (left.fits(right.type()) && !left.fits(Sort.LIST));
    }
    return left.fits(Sort.INT, Sort.DOUBLE) && right.fits(Sort.INT, Sort.DOUBLE);
  }

  private PlainTerm sum() throws NotPlainException {
    PlainTerm left = product();
    for (boolean plus; (plus = text.take("+")) || text.take("-"); ) {
      left = arithmetic(plus ? Op.PLUS : Op.MINUS, left, product());
    }
    return left;
  }

  private PlainTerm product() throws NotPlainException {
    PlainTerm left = unary();
    while (text.take("*")) {
      left = arithmetic(Op.TIMES, left, unary());
    }
    return left;
  }

  private PlainTerm arithmetic(Op op, PlainTerm left, PlainTerm right) throws NotPlainException {
    PlainTerm known = left.fits() ? right : left;
    unless(known.fits(Sort.INT, Sort.DOUBLE) && right.fits(known.type()));
    return term(op, known.type(), null, left, right);
  }

  private PlainTerm unary() throws NotPlainException {
    return text.take("!") ? logic(Op.NOT, member()) : member();
  }

  private PlainTerm member() throws NotPlainException {
    int next = text.peek();
    if (next == '-' || PlainTokens.isDigit(next)) {
      Object number = text.number();
      return literal(number instanceof Long ? Sort.INT : Sort.DOUBLE, number);
    }
    PlainTerm term = primary();
    while (true) {
      if (text.take("[")) {
        // CEL's checker guesses a type for an index into a value that has none.
        unless(!term.fits());
        term = select(Op.SELECT, term, text.string());
        text.expect("]");
      } else if (text.take(".")) {
        String name = field();
        term = text.take("(") ? method(term, name) : select(Op.SELECT, term, name);
      } else {
        return term;
      }
    }
  }

  private String field() throws NotPlainException {
    String name = text.name();
    unless(!KEYWORDS.contains(name));
    return name;
  }

  private PlainTerm select(Op op, PlainTerm map, String key) throws NotPlainException {
    unless(map.fits(Sort.OBJECT, Sort.LABELS));
    Sort value = map.type() == Sort.LABELS ? Sort.STRING : Sort.DYN;
    return term(op, op == Op.HAS ? Sort.BOOL : value, key.intern(), map);
  }

  private PlainTerm primary() throws NotPlainException {
    if (text.peek() == '"' || text.peek() == '\'') {
      return literal(Sort.STRING, text.string());
    }
    if (text.take("(")) {
      return argument();
    }
    if (text.take("[")) {
      return list();
    }
    String name = text.name();
    return switch (name) {
      case "true", "false" -> literal(Sort.BOOL, name.equals("true"));
      case "null" -> literal(Sort.NULL, CelValues.of(null));
      default -> text.take("(") ? function(name) : variable(name);
    };
  }

  private PlainTerm variable(String name) throws NotPlainException {
    int slot = itemNames.indexOf(name);
    if (slot >= 0) {
      return new PlainTerm(Op.ITEM, itemTypes.get(slot), slot);
    }
    Sort type = present(variables.get(name));
    names.add(name);
    return new PlainTerm(Op.VARIABLE, type, name.intern());
  }

  private PlainTerm list() throws NotPlainException {
    count();
    List<PlainTerm> items = new ArrayList<>();
    boolean strings = true;
    boolean ints = true;
    do {
      PlainTerm item = or();
      strings &= item.type() == Sort.STRING;
      ints &= item.type() == Sort.INT;
      items.add(item);
    } while (text.take(","));
    text.expect("]");
    Sort sort = strings ? Sort.STRINGS : ints ? Sort.INTS : Sort.LIST;
    List<@Nullable Object> constants = new ArrayList<>();
    for (PlainTerm item : items) {
      if (item.op() != Op.LITERAL) {
        return new PlainTerm(Op.LIST, sort, items);
      }
      constants.add(item.constant());
    }
    return literal(sort, Collections.unmodifiableList(constants));
  }

  private PlainTerm function(String name) throws NotPlainException {
    if (name.equals("has")) {
      PlainTerm map = variable(text.name());
      text.expect(".");
      String key = field();
      for (; text.take("."); key = field()) {
        map = select(Op.SELECT, map, key);
      }
      text.expect(")");
      return select(Op.HAS, map, key);
    }
    names.add(name);
    PlainTerm argument = argument();
    if (name.equals("size")) {
      return size(argument);
    }
    boolean origin = name.equals(Cel.ORIGIN);
    unless(origin || (name.equals("sqlKind") && argument.fits(Sort.STRING)));
    return term(origin ? Op.ORIGIN : Op.SQL_KIND, Sort.STRING, null, argument);
  }

  private PlainTerm method(PlainTerm target, String name) throws NotPlainException {
    Op op = present(METHODS.get(name));
    if (op == Op.SIZE) {
      text.expect(")");
      return size(target);
    }
    if (op == Op.EXISTS || op == Op.ALL || op == Op.FILTER) {
      return loop(op, target);
    }
    PlainTerm argument = argument();
    unless(target.fits(Sort.STRING) && argument.fits(Sort.STRING));
    return op == Op.MATCHES
        ? term(op, Sort.BOOL, pattern(argument), target)
        : term(op, Sort.BOOL, null, target, argument);
  }

  private static Object pattern(PlainTerm argument) throws NotPlainException {
    unless(argument.op() == Op.LITERAL);
    try {
      return UserPatterns.compile(String.valueOf(argument.constant()));
    } catch (RuntimeException invalid) {
      throw new NotPlainException();
    }
  }

  private PlainTerm size(PlainTerm of) throws NotPlainException {
    unless(of.fits(Sort.STRING, Sort.OBJECT, Sort.CALLS, Sort.LIST));
    return term(Op.SIZE, Sort.INT, null, of);
  }

  private PlainTerm loop(Op op, PlainTerm list) throws NotPlainException {
    String name = field();
    unless(name.charAt(0) != '_' && !TAKEN.contains(name));
    unless(!variables.containsKey(name) && !itemNames.contains(name));
    unless(list.fits(Sort.CALLS, Sort.STRINGS) && text.take(","));
    int slot = itemNames.size();
    itemNames.add(name);
    itemTypes.add(list.fits() ? Sort.DYN : list.fits(Sort.CALLS) ? Sort.OBJECT : Sort.STRING);
    PlainTerm test = argument();
    itemNames.remove(slot);
    itemTypes.remove(slot);
    unless(test.fits(Sort.BOOL));
    return term(op, op == Op.FILTER ? Sort.LIST : Sort.BOOL, null, list, test);
  }

  private PlainTerm argument() throws NotPlainException {
    count();
    PlainTerm term = or();
    text.expect(")");
    return term;
  }

  private static PlainTerm literal(Sort type, Object value) {
    return new PlainTerm(Op.LITERAL, type, value);
  }

  private PlainTerm term(Op op, Sort type, @Nullable Object constant, PlainTerm... operands)
      throws NotPlainException {
    count();
    return new PlainTerm(op, type, constant, operands[0], operands.length > 1 ? operands[1] : null);
  }

  private void count() throws NotPlainException {
    unless(++operations <= MAX_OPERATIONS);
  }
}
