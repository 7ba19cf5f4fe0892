package deliberate.internal.shell;

import deliberate.internal.shell.Command.Surroundings;
import deliberate.internal.table.Table;
import deliberate.internal.table.TableLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the plain calls in code given to an interpreter, and lists each as the command that does
 * the same. It knows calls and string literals, and nothing else of any language.
 */
final class InlineCode {
  private static final Table TABLE = new Table("inline-code.txt");
  private static final Set<String> INTERPRETERS = TABLE.list("INTERPRETERS");
  private static final Set<String> TAKE_A_VALUE = TABLE.list("TAKE_A_VALUE");
  private static final Set<String> RUN_NO_SCRIPT = TABLE.list("RUN_NO_SCRIPT");
  private static final Set<String> RUNS = TABLE.list("RUNS");
  private static final Set<String> REMOVES_TREE = TABLE.list("REMOVES_TREE");
  private static final Set<String> REMOVES_FILE = TABLE.list("REMOVES_FILE");
  private static final Set<String> OPENS = TABLE.list("OPENS");
  private static final Set<String> WRITES = TABLE.list("WRITES");
  private static final Set<String> METHODS_OF_A_PATH = TABLE.list("METHODS_OF_A_PATH");
  private static final Set<String> PRINTS = TABLE.list("PRINTS");
  private static final Set<String> QUERIES = TABLE.list("QUERIES");
  private static final Table.Rows<TableLine> RUN_TASKS = TABLE.oneRowEach(line -> line);
  private static final Pattern WRITING_MODE = Pattern.compile("[wax]b?\\+?|r\\+");

  private static final Pattern SCRATCH_WORK =
      Pattern.compile("tmp|(?<![a-z])temp(?![a-z])|tempfile|tempdir|mk[ds]temp|:memory:");
  private static final Pattern LISTS_FILES =
      Pattern.compile("(?:glob|iterdir|listdir|scandir|walk|readdirSync)\\(");
  private static final Pattern ASSIGNS_TEXT =
      Pattern.compile(
          " ?= ?(?:(?:pathlib\\.)?Path\\()?(['\"])([^'\"\\n]++)\\1\\)?[ ]*+(?:[;\\r\\n]|$)");
  private static final Pattern ASSIGNS = Pattern.compile(" ?[+/]?=(?!=)");
  private static final Pattern VARIABLE_ARGUMENT = Pattern.compile("\\((\\w++)(?=[,)])");
  private static final Pattern ENVIRONMENT_ARGUMENT =
      Pattern.compile(
          "\\((?:os\\.(?:getenv\\(|environ\\.get\\(|environ\\[)['\"]|process\\.env\\.)"
              + "(\\w++)(?:['\"][])])?\\)");

  /** The variables that were last given a plain text. */
  private final Map<String, String> texts = new HashMap<>();

  private final ShellReader shell;
  private final Command command;
  private final int depth;
  private String code = "";
  private int at;
  private boolean scratchWork;
  private boolean listsFiles;

  InlineCode(ShellReader shell, Command command, int depth) {
    this.shell = shell;
    this.command = command;
    this.depth = depth;
  }

  static boolean interprets(String program) {
    return INTERPRETERS.contains(program) || program.startsWith("python3.");
  }

  void read() {
    Surroundings around = command.around();
    List<String> arguments = command.arguments();
    boolean php = command.program().equals("php");
    int next = 0;
    while (next < arguments.size()
        && Command.isOption(arguments.get(next))
        && !arguments.get(next).equals("-m")) {
      String option = arguments.get(next);
      next += TAKE_A_VALUE.contains(option) && !(php && option.equals("-r")) ? 2 : 1;
    }
    List<String> options = arguments.subList(0, Math.min(next, arguments.size()));
    List<String> rest = arguments.subList(options.size(), arguments.size());
    String first = rest.isEmpty() ? "-" : rest.get(0);
    List<String> own = new ArrayList<>(List.of(command.program()));
    own.addAll(arguments.subList(0, Math.min(next + 1, arguments.size())));
    Command interpreter = Command.of(own, around);
    String[] giveCode =
        command.program().startsWith("node")
            ? new String[] {"-e", "--eval", "-p", "--print"}
            : new String[] {php ? "-r" : "-c", "-e", "--eval"};
    if (!interpreter.values(giveCode).isEmpty()) {
      command.values(giveCode).forEach(this::scan);
    } else if (options.stream().anyMatch(RUN_NO_SCRIPT::contains)
        || (command.program().matches("bun|deno") && WrapperProgram.OWN_COMMANDS.contains(first))) {
      return;
    } else if (first.equals("eval")) {
      rest.forEach(this::scan);
    } else if (!first.equals("-")) {
      // A module or a script is a program like any other: manage.py, artisan, awscli.
      shell.run(rest.subList(first.equals("-m") ? 1 : 0, rest.size()), command.inside(), depth);
    } else if (around.input() != null) {
      scan(around.input());
    } else if (around.upstream() != null) {
      shell.cannotTell("an interpreter runs text that another program makes");
    }
  }

  void scan(String text) {
    shell.budget.spend(text.length());
    code = text;
    // A console works on the application's own database, whatever else its code mentions.
    scratchWork = interprets(command.program()) && SCRATCH_WORK.matcher(text).find();
    listsFiles = LISTS_FILES.matcher(text).find();
    for (at = 0; at < code.length(); ) {
      char c = code.charAt(at);
      if (c == '\'' || c == '"') {
        literal();
      } else if (c == '#') {
        int end = code.indexOf('\n', at);
        at = end < 0 ? code.length() : end;
      } else if (Character.isLetter(c)) {
        String name = name();
        if (!scratchWork && OrmResets.isAt(code, name, at)) {
          shell.cannotTell("inline code calls something that is named for destroying data");
        }
        if (peek() == '('
            || (peek() == '[' && RUN_TASKS.first(lower(name)) != null)
            || (peek() == '`' && named(name, QUERIES))
            || code.startsWith(" \"", at)
            || code.startsWith(" '", at)) {
          call(name);
        } else if (matchAt(at, ASSIGNS) != null) {
          MatchResult assigned = matchAt(at, ASSIGNS_TEXT);
          texts.put(name, assigned == null ? "" : assigned.group(2));
        }
      } else {
        at++;
      }
    }
  }

  /** Reads a name with its owners, and gives it with dots for {@code ::} and {@code ->}. */
  private String name() {
    StringBuilder name = new StringBuilder();
    while (true) {
      if (code.startsWith("::", at) || code.startsWith("->", at) || code.startsWith(".$", at)) {
        name.append('.');
        at += 2;
      } else if (Character.isLetterOrDigit(peek()) || peek() == '_' || peek() == '.') {
        name.append(code.charAt(at++));
      } else {
        return name.toString();
      }
    }
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  private void call(String name) {
    Surroundings around = command.inside();
    MatchResult printed = PRINTS.contains(name) ? matchAt(at, ENVIRONMENT_ARGUMENT) : null;
    if (printed != null) {
      shell.run(List.of("printenv", printed.group(1)), around, depth);
    }
    List<String> literals = new ArrayList<>();
    String file = fileInVariable(name);
    if (!file.isEmpty()) {
      shell.budget.spend(file.length());
      literals.add(file);
    } else if (named(name, METHODS_OF_A_PATH)) {
      return;
    }
    boolean query = named(name, QUERIES);
    // SQLAlchemy wraps a statement in text().
    at += query && code.startsWith("(text(", at) ? 5 : 0;
    while (at < code.length() && ("([], \n'\"".indexOf(peek()) >= 0 || (query && peek() == '`'))) {
      if (peek() == '\'' || peek() == '"' || peek() == '`') {
        literals.add(literal());
      } else {
        at++;
      }
    }
    if (literals.isEmpty()) {
      boolean removes = named(name, REMOVES_TREE) || (listsFiles && named(name, REMOVES_FILE));
      if (!scratchWork && (removes || name.equals("os.system"))) {
        shell.cannotTell("inline code deletes or runs something that it computes");
      } else if (name.endsWith("b64decode") && code.startsWith("exec(")) {
        shell.cannotTell("inline code runs text that it decodes");
      }
      return;
    }
    String first = literals.get(0);
    TableLine task = RUN_TASKS.first(lower(name));
    task = task != null ? task : RUN_TASKS.first(lower(name.substring(name.lastIndexOf('.') + 1)));
    if (task != null) {
      List<String> words = new ArrayList<>(task.words());
      literals.forEach(literal -> words.addAll(List.of(literal.split(" ", -1))));
      shell.run(words, around, depth);
    } else if (named(name, RUNS)) {
      if (literals.size() == 1) {
        shell.script(first, around, depth);
      } else {
        shell.run(literals, around, depth);
      }
    } else if (named(name, REMOVES_TREE)
        || named(name, REMOVES_FILE)
        || code.startsWith(").unlink(", at)) {
      shell.run(List.of("rm", "--", first), around, depth);
    } else if (named(name, WRITES) || named(name, OPENS)) {
      boolean writes =
          named(name, WRITES)
              || code.startsWith(").write_", at)
              || (literals.size() > 1 && WRITING_MODE.matcher(literals.get(1)).matches());
      shell.run(List.of(writes ? "touch" : "cat", "--", first), around, depth);
    } else if (query && !scratchWork) {
      shell.run(List.of("usql", "-c", first), around, depth);
    }
  }

  /** The known text in {@code p}, for {@code open(p)} and {@code p.write_text()}; else "". */
  private String fileInVariable(String function) {
    if (named(function, METHODS_OF_A_PATH)) {
      return texts.getOrDefault(function.substring(0, Math.max(0, function.lastIndexOf('.'))), "");
    }
    MatchResult variable =
        named(function, OPENS) || named(function, WRITES) ? matchAt(at, VARIABLE_ARGUMENT) : null;
    if (variable == null || texts.getOrDefault(variable.group(1), "").isEmpty()) {
      return "";
    }
    at = variable.end();
    return texts.getOrDefault(variable.group(1), "");
  }

  private @Nullable MatchResult matchAt(int from, Pattern pattern) {
    Matcher matcher = pattern.matcher(code).region(from, code.length()).useTransparentBounds(true);
    return matcher.lookingAt() ? matcher : null;
  }

  private static boolean named(String name, Set<String> names) {
    return names.contains(name) || names.contains(name.substring(name.lastIndexOf('.') + 1));
  }

  private String literal() {
    String quote = String.valueOf(peek());
    quote = code.startsWith(quote.repeat(3), at) ? quote.repeat(3) : quote;
    StringBuilder content = new StringBuilder();
    for (at += quote.length(); at < code.length() && !code.startsWith(quote, at); at++) {
      at += peek() == '\\' ? 1 : 0;
      content.append(peek());
    }
    at += quote.length();
    return content.toString();
  }

  private char peek() {
    return at < code.length() ? code.charAt(at) : '\0';
  }
}
