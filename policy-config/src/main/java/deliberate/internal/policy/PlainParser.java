package deliberate.internal.policy;

import static deliberate.internal.policy.NotPlain.unless;

import deliberate.internal.config.Patterns;
import deliberate.internal.policy.Term.Op;
import deliberate.internal.policy.Term.Sort;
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
      Map.of(
          "tool", Sort.STRING,
          "args", Sort.OBJECT,
          "principal", Sort.OBJECT,
          "labels", Sort.LABELS,
          "history", Sort.CALLS);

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

  private final PlainText text;
  private final Map<String, Sort> variables;
  private final Set<String> names;
  private final List<String> itemNames = new ArrayList<>();
  private final List<Sort> itemTypes = new ArrayList<>();
  private int operations;

  private PlainParser(String text, Map<String, Sort> variables, Set<String> names) {
    this.variables = variables;
    this.text = new PlainText(text);
    this.names = names;
  }

  /** Null if the text is not plain. Adds the variables and functions that it uses to the set. */
  static @Nullable Term parse(String text, Set<String> names) {
    return parse(text, VARIABLES, names);
  }

  /** The same, for a condition in {@code decisions:}, which has no {@code origin}. */
  static @Nullable Term parseInDecision(String text, Set<String> names) {
    Term term = parse(text, DECISION_VARIABLES, names);
    return names.contains(Cel.ORIGIN) ? null : term;
  }

  private static @Nullable Term parse(String text, Map<String, Sort> variables, Set<String> names) {
    try {
      unless(text.length() <= MAX_LENGTH);
      PlainParser parser = new PlainParser(text, variables, names);
      Term term = parser.or();
      return parser.text.peek() < 0 ? term : null;
    } catch (NotPlain e) {
      return null;
    }
  }

  private Term or() throws NotPlain {
    Term left = and();
    while (text.take("||")) {
      left = logic(Op.OR, left, and());
    }
    return left;
  }

  private Term and() throws NotPlain {
    Term left = relation();
    while (text.take("&&")) {
      left = logic(Op.AND, left, relation());
    }
    return left;
  }

  private Term logic(Op op, Term... operands) throws NotPlain {
    for (Term operand : operands) {
      unless(operand.fits(Sort.BOOL));
    }
    return term(op, Sort.BOOL, null, operands);
  }

  private Term relation() throws NotPlain {
    Term left = sum();
    for (Map.Entry<String, Op> relation : RELATIONS) {
      if (text.take(relation.getKey())) {
        Term right = sum();
        unless(relates(relation.getValue(), left, right));
        return term(relation.getValue(), Sort.BOOL, null, left, right);
      }
    }
    return left;
  }

  private static boolean relates(Op op, Term left, Term right) {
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

  private Term sum() throws NotPlain {
    Term left = product();
    for (boolean plus; (plus = text.take("+")) || text.take("-"); ) {
      left = arithmetic(plus ? Op.PLUS : Op.MINUS, left, product());
    }
    return left;
  }

  private Term product() throws NotPlain {
    Term left = unary();
    while (text.take("*")) {
      left = arithmetic(Op.TIMES, left, unary());
    }
    return left;
  }

  private Term arithmetic(Op op, Term left, Term right) throws NotPlain {
    Term known = left.fits() ? right : left;
    unless(known.fits(Sort.INT, Sort.DOUBLE) && right.fits(known.type()));
    return term(op, known.type(), null, left, right);
  }

  private Term unary() throws NotPlain {
    return text.take("!") ? logic(Op.NOT, member()) : member();
  }

  private Term member() throws NotPlain {
    int next = text.peek();
    if (next == '-' || PlainText.isDigit(next)) {
      Object number = text.number();
      return literal(number instanceof Long ? Sort.INT : Sort.DOUBLE, number);
    }
    Term term = primary();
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

  private String field() throws NotPlain {
    String name = text.name();
    unless(!KEYWORDS.contains(name));
    return name;
  }

  private Term select(Op op, Term map, String key) throws NotPlain {
    unless(map.fits(Sort.OBJECT, Sort.LABELS));
    Sort value = map.type() == Sort.LABELS ? Sort.STRING : Sort.DYN;
    return term(op, op == Op.HAS ? Sort.BOOL : value, key.intern(), map);
  }

  private Term primary() throws NotPlain {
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

  private Term variable(String name) throws NotPlain {
    int slot = itemNames.indexOf(name);
    if (slot >= 0) {
      return new Term(Op.ITEM, itemTypes.get(slot), slot);
    }
    Sort type = variables.get(name);
    if (type == null) {
      throw new NotPlain();
    }
    names.add(name);
    return new Term(Op.VARIABLE, type, name.intern());
  }

  private Term list() throws NotPlain {
    count();
    List<Term> items = new ArrayList<>();
    boolean strings = true;
    boolean ints = true;
    do {
      Term item = or();
      strings &= item.type() == Sort.STRING;
      ints &= item.type() == Sort.INT;
      items.add(item);
    } while (text.take(","));
    text.expect("]");
    Sort sort = strings ? Sort.STRINGS : ints ? Sort.INTS : Sort.LIST;
    List<@Nullable Object> constants = new ArrayList<>();
    for (Term item : items) {
      if (item.op() != Op.LITERAL) {
        return new Term(Op.LIST, sort, items);
      }
      constants.add(item.constant());
    }
    return literal(sort, Collections.unmodifiableList(constants));
  }

  private Term function(String name) throws NotPlain {
    if (name.equals("has")) {
      Term map = variable(text.name());
      text.expect(".");
      String key = field();
      for (; text.take("."); key = field()) {
        map = select(Op.SELECT, map, key);
      }
      text.expect(")");
      return select(Op.HAS, map, key);
    }
    names.add(name);
    Term argument = argument();
    if (name.equals("size")) {
      return size(argument);
    }
    boolean origin = name.equals(Cel.ORIGIN);
    unless(origin || (name.equals("sqlKind") && argument.fits(Sort.STRING)));
    return term(origin ? Op.ORIGIN : Op.SQL_KIND, Sort.STRING, null, argument);
  }

  private Term method(Term target, String name) throws NotPlain {
    Op op = METHODS.get(name);
    if (op == null) {
      throw new NotPlain();
    }
    if (op == Op.SIZE) {
      text.expect(")");
      return size(target);
    }
    if (op == Op.EXISTS || op == Op.ALL || op == Op.FILTER) {
      return loop(op, target);
    }
    Term argument = argument();
    unless(target.fits(Sort.STRING) && argument.fits(Sort.STRING));
    return op == Op.MATCHES
        ? term(op, Sort.BOOL, pattern(argument), target)
        : term(op, Sort.BOOL, null, target, argument);
  }

  private static Object pattern(Term argument) throws NotPlain {
    unless(argument.op() == Op.LITERAL);
    try {
      return Patterns.compile(String.valueOf(argument.constant()));
    } catch (RuntimeException invalid) {
      throw new NotPlain();
    }
  }

  private Term size(Term of) throws NotPlain {
    unless(of.fits(Sort.STRING, Sort.OBJECT, Sort.CALLS, Sort.LIST));
    return term(Op.SIZE, Sort.INT, null, of);
  }

  private Term loop(Op op, Term list) throws NotPlain {
    String name = field();
    unless(name.charAt(0) != '_' && !TAKEN.contains(name));
    unless(!variables.containsKey(name) && !itemNames.contains(name));
    unless(list.fits(Sort.CALLS, Sort.STRINGS) && text.take(","));
    int slot = itemNames.size();
    itemNames.add(name);
    itemTypes.add(list.fits() ? Sort.DYN : list.fits(Sort.CALLS) ? Sort.OBJECT : Sort.STRING);
    Term test = argument();
    itemNames.remove(slot);
    itemTypes.remove(slot);
    unless(test.fits(Sort.BOOL));
    return term(op, op == Op.FILTER ? Sort.LIST : Sort.BOOL, null, list, test);
  }

  private Term argument() throws NotPlain {
    count();
    Term term = or();
    text.expect(")");
    return term;
  }

  private static Term literal(Sort type, Object value) {
    return new Term(Op.LITERAL, type, value);
  }

  private Term term(Op op, Sort type, @Nullable Object constant, Term... operands) throws NotPlain {
    count();
    return new Term(op, type, constant, operands[0], operands.length > 1 ? operands[1] : null);
  }

  private void count() throws NotPlain {
    unless(++operations <= MAX_OPERATIONS);
  }
}
