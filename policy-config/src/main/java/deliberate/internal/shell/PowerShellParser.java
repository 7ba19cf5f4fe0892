package deliberate.internal.shell;

import static deliberate.internal.shell.PowerShellValue.NONE;
import static deliberate.internal.shell.PowerShellValue.UNKNOWN;

import deliberate.internal.shell.Command.Redirection;
import deliberate.internal.shell.Command.Redirection.Mode;
import deliberate.internal.shell.Command.Surroundings;
import deliberate.internal.shell.PowerShellValue.Kind;
import deliberate.internal.shell.PowerShellWords.End;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits PowerShell into statements, pipelines and commands. Every block is taken to run. */
final class PowerShellParser {
  private static final Pattern KEYWORD =
      Pattern.compile(
          "(?i)(if|elseif|while|until|for|foreach|switch|function|filter|param|else|try|catch"
              + "|finally|do|trap|begin|process|end|return|throw|exit)(?=[\\s({\\[;]|$)");
  private static final Pattern LOOP_VARIABLE = Pattern.compile("(?i)\\(\\s*+\\$(\\w++)\\s++in\\b");
  private static final Pattern CAUGHT_TYPES = Pattern.compile("[\\s\\[\\],\\w.]{0,400}+(?=\\{)");
  private static final Pattern SWITCH_OPTION = Pattern.compile("-\\w++\\s*+");
  private static final Pattern PIPE = Pattern.compile("\\s*+\\|(?!\\|)");
  private static final Pattern REDIRECTION = Pattern.compile("[1-6*]?(>>?)(&[12])?|<");
  private static final Pattern PARAMETER = Pattern.compile("-[A-Za-z]++(?::|(?=[\\s;|)}({]|$))");
  private static final Pattern SPLAT = Pattern.compile("@(\\w++)(?=[\\s;|)}]|$)");
  private static final Pattern CALL = Pattern.compile("&|\\.(?=[\\s{($'\"])");
  private static final Set<String> SHOWS_BLOCKS = Set.of("foreach-object", "invoke-command", "");

  final PowerShellWords in;
  final WindowsVariables variables;
  final WindowsSession session;
  private final ShellReader shell;
  private final PowerShellExpressions expressions;
  private final Cmdlets cmdlets;

  /** How many blocks are open; what stands in one may not run. */
  int blocks;

  /** Whether output goes into a value, and is shown to nobody. */
  private boolean captured;

  PowerShellParser(String text, WindowsSession session) {
    this.session = session;
    shell = session.shell;
    shell.budget.spend(text.length());
    variables = shell.windowsVariables;
    in = new PowerShellWords(text, this, shell);
    cmdlets = new Cmdlets(session);
    expressions = new PowerShellExpressions(this);
  }

  /** Reads up to and past {@code close}, or to the end if that is 0, and gives the output. */
  PowerShellValue statements(char close) {
    PowerShellValue output = NONE;
    for (in.skipLines(); in.more(); in.skipLines()) {
      int before = in.at;
      if (close != 0 && in.peek(0) == close) {
        in.at++;
        return output;
      } else if (!in.take(";") && !in.take("&&") && !in.take("||")) {
        output = output.and(statement());
      }
      if (in.at == before) {
        notUnderstood();
        in.at++;
      }
    }
    if (close != 0) {
      shell.cannotTell("a bracket is never closed");
    }
    return output;
  }

  PowerShellValue group(char close) {
    return capture(() -> statements(close));
  }

  PowerShellValue capture(Supplier<PowerShellValue> reading) {
    boolean before = captured;
    captured = true;
    PowerShellValue value = session.nested(reading);
    captured = before;
    return value;
  }

  PowerShellValue interpolate(String text) {
    return session.nested(() -> new PowerShellParser(text, session).in.expand(End.TEXT));
  }

  void notUnderstood() {
    shell.cannotTell("part of it is not PowerShell that can be read");
  }

  PowerShellValue block() {
    in.skipLines();
    if (!in.take("{")) {
      notUnderstood();
      return UNKNOWN;
    }
    blocks++;
    PowerShellValue output = session.nested(() -> statements('}'));
    blocks--;
    return output;
  }

  PowerShellValue statement() {
    MatchResult found = in.take(KEYWORD);
    if (found == null) {
      return pipeline();
    }
    String keyword = found.group().toLowerCase(Locale.ROOT);
    in.skipBlanks();
    switch (keyword) {
      case "return", "throw", "exit" -> {
        return pipeline();
      }
      case "if", "elseif", "while", "until", "for" -> {
        condition();
        in.skipLines();
        // The condition of do … while has no block after it.
        return in.peek(0) == '{' ? block() : NONE;
      }
      case "foreach" -> {
        MatchResult loop = in.take(LOOP_VARIABLE);
        if (loop != null) {
          variables.set(loop.group(1), group(')').or(UNKNOWN).as(Kind.TEXT));
        }
      }
      case "switch" -> {
        return cases();
      }
      case "param" -> {
        expressions.parameters();
        return NONE;
      }
      case "function", "filter" -> {
        in.expand(End.WORD);
        expressions.parameters();
      }
      default -> in.take(CAUGHT_TYPES);
    }
    return block();
  }

  private PowerShellValue condition() {
    in.skipLines();
    if (!in.take("(")) {
      notUnderstood();
      return UNKNOWN;
    }
    return group(')');
  }

  private PowerShellValue cases() {
    while (in.take(SWITCH_OPTION) != null) {
      in.skipBlanks();
    }
    variables.set("_", condition().or(UNKNOWN).as(Kind.TEXT));
    in.skipLines();
    boolean open = in.take("{");
    for (in.skipLines(); open && in.more(); in.skipLines()) {
      if (in.take("}")) {
        return UNKNOWN;
      } else if (!in.take(";")) {
        capture(this::argument);
        in.skipLines();
        open = in.peek(0) == '{';
        block();
      }
    }
    notUnderstood();
    return UNKNOWN;
  }

  private PowerShellValue pipeline() {
    PowerShellValue value = null;
    if (expressions.starts()) {
      value = expressions.expression(true);
      List<Redirection> files = new ArrayList<>();
      boolean redirected = false;
      while (redirection(files)) {
        redirected = true;
      }
      if (!files.isEmpty()) {
        session.write(value, files);
      } else if (!captured && !redirected && in.see(PIPE) == null && !value.isEmpty()) {
        session.run("echo", value);
      }
      if (in.take(PIPE) == null) {
        return value;
      }
      session.last = null;
    }
    do {
      if (value != null) {
        in.skipLines();
      }
      value = command(value);
    } while (in.take(PIPE) != null);
    return value;
  }

  private PowerShellValue command(@Nullable PowerShellValue input) {
    Command upstream = session.last;
    boolean called = in.take(CALL) != null;
    in.skipBlanks();
    if (isAtEndOfCommand()) {
      return NONE;
    }
    PowerShellValue outerItem = variables.get("_");
    if (input != null) {
      variables.set("_", input.or(UNKNOWN).as(Kind.TEXT));
      variables.set("psitem", variables.get("_"));
    }
    PowerShellValue program = called ? argument() : in.expand(End.WORD);
    String name = program.kind() == Kind.BLOCK ? "" : program.or(UNKNOWN).joined(" ");
    String cmdlet = cmdlets.resolve(name);
    int start = in.at;
    List<Redirection> files = new ArrayList<>();
    List<PowerShellValue> arguments = arguments(cmdlet, files);
    variables.set("_", outerItem);
    variables.set("psitem", outerItem);
    if (program.kind() == Kind.BLOCK) {
      session.write(UNKNOWN, files);
      return UNKNOWN;
    } else if (program.items().size() > 1) {
      shell.cannotTell("a program's name is only known when it runs");
    } else if (cmdlet.equals("where-object") && input != null) {
      return cmdlets.where(input, in.text.substring(start, in.at), upstream);
    }
    return cmdlets.run(name, arguments, input, session.around(input, upstream, files));
  }

  private List<PowerShellValue> arguments(String cmdlet, List<Redirection> files) {
    List<PowerShellValue> arguments = new ArrayList<>();
    Surroundings outer = session.outer;
    for (in.skipBlanks(); !isAtEndOfCommand(); in.skipBlanks()) {
      int before = in.at;
      MatchResult found;
      if (redirection(files)) {
        continue;
      } else if (in.take("--% ")) {
        CmdParser.split(in.line(), true).forEach(word -> arguments.add(PowerShellValue.of(word)));
        break;
      } else if ((found = in.take(PARAMETER)) != null) {
        arguments.add(PowerShellValue.of(Kind.PARAMETER, List.of(found.group())));
      } else if ((found = in.take(SPLAT)) != null) {
        splat(variables.get(found.group(1)), arguments);
      } else {
        if (cmdlet.equals("invoke-command") && in.peek(0) == '{' && arguments.size() > 1) {
          shell.budget.spend(arguments.size());
          session.outer = outer.within(Cmdlets.words(arguments), true);
        }
        arguments.add(SHOWS_BLOCKS.contains(cmdlet) ? list() : capture(this::list));
      }
      if (in.at == before) {
        notUnderstood();
        in.at++;
      }
    }
    session.outer = outer;
    return arguments;
  }

  private static void splat(PowerShellValue table, List<PowerShellValue> arguments) {
    if (table.fields().isEmpty()) {
      arguments.add(table);
    }
    table
        .fields()
        .forEach(
            (key, value) -> {
              arguments.add(PowerShellValue.of(Kind.PARAMETER, List.of("-" + key + ":")));
              arguments.add(value);
            });
  }

  private PowerShellValue list() {
    PowerShellValue value = argument();
    for (in.skipBlanks(); in.take(","); in.skipBlanks()) {
      in.skipLines();
      value = value.and(argument());
    }
    return value;
  }

  private PowerShellValue argument() {
    if (in.isAtString() || in.isAtOneOf("({")) {
      // What touches a closing quote is an argument of its own.
      return expressions.operand();
    } else if (in.peek(0) == '$' || (in.peek(0) == '@' && "({".indexOf(in.peek(1)) >= 0)) {
      PowerShellValue value = expressions.operand();
      return in.isAtEndOfWord() ? value : value.followedBy(in.expand(End.WORD), shell.budget);
    }
    return in.expand(End.WORD);
  }

  private boolean isAtEndOfCommand() {
    return !in.more() || in.isAtOneOf("\n;|&)}");
  }

  private boolean redirection(List<Redirection> files) {
    in.skipBlanks();
    MatchResult sign = in.take(REDIRECTION);
    if (sign != null && sign.group(2) == null) {
      in.skipBlanks();
      Mode mode =
          sign.group(1) == null
              ? Mode.READ
              : sign.group(1).equals(">") ? Mode.OVERWRITE : Mode.APPEND;
      if (in.peek(0) == '<') {
        notUnderstood();
      }
      argument().items().forEach(path -> files.add(WindowsSession.redirection(mode, path)));
    }
    return sign != null;
  }
}
