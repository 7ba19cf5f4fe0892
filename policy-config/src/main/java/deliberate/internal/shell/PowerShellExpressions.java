package deliberate.internal.shell;

import static deliberate.internal.shell.PowerShellValue.NONE;
import static deliberate.internal.shell.PowerShellValue.UNKNOWN;

import deliberate.internal.shell.PowerShellValue.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads PowerShell's expressions and assignments, and works out those that only join texts. */
final class PowerShellExpressions {
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?i)(?:0x\\p{XDigit}++|\\d++(?:\\.\\d++)?(?:e\\d++)?)(?:[kmgtp]b|[ld])?(?!\\w)");
  private static final Pattern PREFIX = Pattern.compile("(?i)-(?:b?not|join|split)\\b|[-+!,]");
  private static final Pattern OPERATOR =
      Pattern.compile("-[A-Za-z]++|\\.\\.|\\?\\??|[-+/%:]|\\*(?!>)");
  private static final Pattern ASSIGNS = Pattern.compile("(?:[-+*/%]|\\?\\?)?=");
  private static final Pattern TARGET = Pattern.compile("\\$\\{?([\\w:]++)}?(?:\\.(\\w++))?(\\S)?");
  private static final Pattern MEMBER = Pattern.compile("(?:\\??\\.|::)(?:(\\w++)|(?=['\"$(]))");
  private static final Pattern KEY = Pattern.compile("[\\w.-]++");
  private static final Pattern GROWS = Pattern.compile("(?i)\\.(?:add|insert)");

  private final PowerShellParser parser;
  private final PowerShellWords in;
  private final WindowsSession session;
  private final WindowsVariables variables;
  private final ReadingBudget budget;

  /** Whether this is a list of parameters, whose values the caller decides. */
  private boolean declaring;

  PowerShellExpressions(PowerShellParser parser) {
    this.parser = parser;
    in = parser.in;
    session = parser.session;
    variables = parser.variables;
    budget = session.shell.budget;
  }

  /** Whether an expression starts here, and not a command. */
  boolean starts() {
    return in.isAtOneOf("$([@'\"{-+!,") || in.see(NUMBER) != null;
  }

  void parameters() {
    in.skipLines();
    if (in.take("(")) {
      boolean before = declaring;
      declaring = true;
      parser.group(')');
      declaring = before;
    }
  }

  PowerShellValue expression(boolean commas) {
    int start = in.at;
    PowerShellValue value = list(commas);
    for (in.skipBlanks(); in.more(); in.skipBlanks()) {
      int end = in.at;
      MatchResult sign = in.take(ASSIGNS);
      if (sign != null) {
        in.skipLines();
        PowerShellValue given = parser.capture(parser::statement);
        if (!sign.group().equals("=")) {
          given = apply(value, sign.group().substring(0, 1), given);
        }
        assign(in.text.substring(start, end), declaring ? UNKNOWN : given);
        return NONE;
      } else if ((sign = in.take(OPERATOR)) == null) {
        break;
      }
      in.skipLines();
      value = apply(value, sign.group().toLowerCase(Locale.ROOT), list(commas));
    }
    return value;
  }

  private PowerShellValue apply(PowerShellValue left, String operator, PowerShellValue right) {
    if (operator.equals("+")) {
      return left.kind() == Kind.ARRAY
          ? left.and(right).as(Kind.ARRAY)
          : left.followedBy(right, budget);
    } else if (operator.equals("-join")) {
      budget.spend(left.items().size() * right.length());
      return PowerShellValue.of(left.joined(right.joined("")));
    } else if (!operator.equals("-f")) {
      return UNKNOWN;
    }
    PowerShellValue filled = left;
    for (int i = 0; i < right.items().size(); i++) {
      String mark = "{" + i + "}";
      String item = right.items().get(i);
      budget.spend(filled.length() * (1 + item.length() / 64));
      filled = filled.map(text -> text.replace(mark, item));
    }
    return filled;
  }

  private void assign(String left, PowerShellValue value) {
    budget.spend(left.length());
    Matcher target = TARGET.matcher(left);
    while (target.find()) {
      String name = target.group(1);
      if (target.group(2) != null) {
        String field = target.group(2).toLowerCase(Locale.ROOT);
        Map<String, PowerShellValue> fields = new LinkedHashMap<>(variables.get(name).fields());
        fields.put(field, value);
        variables.set(name, new PowerShellValue(Kind.TEXT, UNKNOWN.items(), fields));
        if (field.equals("commandtext")) {
          session.run("usql -c", value);
        }
      } else if (parser.blocks > 0 || target.group(3) != null || left.contains(",")) {
        variables.maySet(name, value);
      } else {
        variables.set(name, value);
      }
      if (name.regionMatches(true, 0, "env:", 0, 4)) {
        session.export(name.substring(4), value.joined(" "));
      }
    }
  }

  private PowerShellValue list(boolean commas) {
    PowerShellValue value = unary();
    for (in.skipBlanks(); commas && in.take(","); in.skipBlanks()) {
      in.skipLines();
      value = value.and(unary());
    }
    return value;
  }

  private PowerShellValue unary() {
    in.skipBlanks();
    if (in.take(PREFIX) != null) {
      session.nested(this::unary);
      return UNKNOWN;
    } else if (!in.take("[")) {
      return operand();
    }
    String type = type();
    if (in.peek(0) == ':') {
      return members(PowerShellValue.of(type), true);
    }
    in.skipBlanks();
    if (!in.isAtOneOf("$([@'\"{") && in.see(NUMBER) == null) {
      return NONE;
    }
    PowerShellValue cast = session.nested(this::unary);
    return type.matches("bool|boolean|int|char.*|byte.*") ? UNKNOWN : cast;
  }

  /** Reads a type or an attribute after its opening bracket. */
  private String type() {
    StringBuilder name = new StringBuilder();
    for (int open = 1; open > 0; ) {
      if (!in.more() || in.peek(0) == '\n') {
        parser.notUnderstood();
        return "";
      } else if (in.take("(")) {
        parser.group(')');
      } else {
        char c = in.text.charAt(in.at++);
        open += c == '[' ? 1 : c == ']' ? -1 : 0;
        name.append(c);
      }
    }
    return name.substring(0, name.length() - 1).toLowerCase(Locale.ROOT);
  }

  /** A value with its members and indexes. */
  PowerShellValue operand() {
    PowerShellValue value;
    MatchResult number;
    if (in.isAtString()) {
      value = in.string();
    } else if (in.take("(") || in.take("$(")) {
      value = parser.group(')');
    } else if (in.take("@(")) {
      value = parser.group(')').as(Kind.ARRAY);
    } else if (in.take("@{")) {
      value = parser.capture(this::table);
    } else if (in.peek(0) == '{') {
      value = parser.block().as(Kind.BLOCK);
    } else if (in.peek(0) == '$') {
      String name = in.variableName();
      if (declaring || in.see(GROWS) != null) {
        variables.maySet(name, UNKNOWN);
      }
      value = variables.get(name);
    } else if ((number = in.take(NUMBER)) != null) {
      value = PowerShellValue.of(number.group());
    } else {
      parser.notUnderstood();
      return UNKNOWN;
    }
    return members(value, false);
  }

  private PowerShellValue members(PowerShellValue owner, boolean isType) {
    PowerShellValue value = owner;
    for (boolean ofType = isType; in.more(); ofType = false) {
      MatchResult member = in.take(MEMBER);
      if (member != null) {
        String name = member.group(1);
        name = name != null ? name : session.nested(this::operand).joined(" ");
        name = name.toLowerCase(Locale.ROOT);
        if (in.peek(0) == '(' || in.peek(0) == '{') {
          variables.maySet("_", name.equals("foreach") ? value : NONE);
          List<PowerShellValue> arguments = arguments();
          value =
              ofType
                  ? DotNet.callOnType(session, value.joined(""), name, arguments)
                  : DotNet.call(session, value, name, arguments);
        } else {
          value = ofType ? UNKNOWN : DotNet.property(value, name);
        }
      } else if (in.take("[")) {
        parser.group(']');
        value = value.kind() == Kind.ARRAY ? value.as(Kind.TEXT) : UNKNOWN;
      } else if (in.take("++") || in.take("--")) {
        value = UNKNOWN;
      } else {
        break;
      }
    }
    return value;
  }

  private List<PowerShellValue> arguments() {
    if (!in.take("(")) {
      return List.of(parser.capture(parser::block));
    }
    List<PowerShellValue> arguments = new ArrayList<>();
    for (in.skipLines(); !in.take(")"); in.skipLines()) {
      int before = in.at;
      if (!in.take(",")) {
        arguments.add(parser.capture(() -> expression(false)));
      }
      if (in.at == before) {
        break;
      }
    }
    return arguments;
  }

  private PowerShellValue table() {
    Map<String, PowerShellValue> fields = new LinkedHashMap<>();
    for (in.skipLines(); !in.take("}"); in.skipLines()) {
      if (in.take(";")) {
        continue;
      }
      MatchResult bare = in.take(KEY);
      String key = bare != null ? bare.group() : operand().joined(" ");
      in.skipBlanks();
      if (!in.take("=")) {
        parser.notUnderstood();
        break;
      }
      in.skipLines();
      fields.put(key.toLowerCase(Locale.ROOT), parser.statement());
    }
    return new PowerShellValue(Kind.TEXT, UNKNOWN.items(), fields);
  }
}
