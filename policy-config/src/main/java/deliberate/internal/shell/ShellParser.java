package deliberate.internal.shell;

import deliberate.internal.shell.Command.Redirection;
import deliberate.internal.shell.Command.Redirection.Mode;
import deliberate.internal.shell.Command.Surroundings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Splits shell text into simple commands. Every branch and function body is taken to run. */
final class ShellParser {
  private static final String UNKNOWN = String.valueOf(Command.UNKNOWN);
  private static final Set<String> KEYWORDS =
      Set.of("if", "then", "else", "elif", "while", "until", "do", "!", "{");
  private static final Set<String> ENDS_A_GROUP = Set.of("fi", "done", "}");

  /** Stands for a compound command, whose output may be piped or redirected. */
  private static final String GROUP = "(";

  private static final Set<String> DECLARES = Set.of("export", "local", "declare", "readonly");

  private final ShellReader shell;
  private final WordReader in;
  private final Surroundings outer;
  private String folder;
  private int depth;
  private int openCases;

  /** A command that waits for the end of its line, where its heredocs begin. */
  private static final class Draft {
    final List<String> words = new ArrayList<>();
    final List<String> assignments = new ArrayList<>(0);
    final List<Redirection> redirections = new ArrayList<>(0);
    final List<Heredoc> heredocs = new ArrayList<>(0);
    @Nullable String input;
    boolean piped;

    /** Whether the program is one of Windows', to which a backslash is no escape. */
    boolean windows;

    /** Between {@code [[} and {@code ]]}, operators compare and run nothing. */
    boolean isOpenTest() {
      return words.size() > 1
          && words.get(0).equals("[[")
          && !words.get(words.size() - 1).equals("]]");
    }

    boolean isEmpty() {
      return words.isEmpty()
          && assignments.isEmpty()
          && redirections.isEmpty()
          && heredocs.isEmpty();
    }
  }

  private record Heredoc(String delimiter, boolean literal, boolean indented) {}

  ShellParser(String text, ShellReader shell, Surroundings outer, int depth) {
    shell.budget.spend(text.length());
    this.shell = shell;
    this.in = new WordReader(text, this, shell);
    this.outer = outer;
    this.folder = outer.folder();
    this.depth = ReadingBudget.deeper(depth);
  }

  /** Reads commands to the end, or to the closing parenthesis, and gives the only one's output. */
  String commands(boolean parenthesised) {
    List<Draft> line = new ArrayList<>();
    List<Command> read = new ArrayList<>();
    Draft draft = new Draft();
    while (in.more()) {
      char c = in.peek(0);
      if (c == ' ' || c == '\t' || c == '\r') {
        in.at++;
      } else if (c == '#') {
        while (in.more() && in.peek(0) != '\n') {
          in.at++;
        }
      } else if (Character.isLetter(c) || c == '-') {
        word(draft);
      } else if ("&|<>()".indexOf(c) >= 0 && draft.isOpenTest()) {
        in.at++;
      } else if (in.take("<(") || in.take(">(")) {
        substitution();
        draft.words.add(UNKNOWN);
      } else if (c == '<' || c == '>' || (c == '&' && in.peek(1) == '>') || descriptor()) {
        redirection(draft);
      } else if (in.take("(")) {
        parenthesis(draft);
      } else if (c == ')' && openCases > 0) {
        in.at++;
        draft = new Draft();
      } else if (c == ')' && parenthesised) {
        if (!line.isEmpty() || !draft.heredocs.isEmpty()) {
          shell.cannotTell("a heredoc's text lies outside its parentheses");
        }
        in.at++;
        break;
      } else if (";&|\n)".indexOf(c) >= 0) {
        boolean pipe = !in.take("||") && (in.take("|&") || in.take("|"));
        in.at += c == '|' ? 0 : 1;
        if (!draft.isEmpty()) {
          line.add(draft);
          draft = new Draft();
        }
        draft.piped |= pipe;
        if (c == '\n' || (!line.isEmpty() && line.get(0).heredocs.isEmpty())) {
          finish(line, read);
        }
      } else {
        word(draft);
      }
    }
    if (!draft.isEmpty()) {
      line.add(draft);
    }
    finish(line, read);
    String output = read.size() == 1 ? read.get(0).output() : null;
    return output == null ? UNKNOWN : output.stripTrailing();
  }

  String substitution() {
    String before = folder;
    int cases = openCases;
    openCases = 0;
    String output = nested(() -> commands(true));
    folder = before;
    openCases = cases;
    return output;
  }

  String backquoted(String text) {
    return new ShellParser(text, shell, outer, depth).commands(false);
  }

  String interpolate(String text) {
    return new ShellParser(text, shell, outer, depth).in.interpolate('\0');
  }

  String nested(Supplier<String> reading) {
    depth = ReadingBudget.deeper(depth);
    String result = reading.get();
    depth--;
    return result;
  }

  private void parenthesis(Draft draft) {
    if (in.arithmetic()) {
      return;
    }
    if (in.take(")")) {
      // A function's name or an empty array: what follows is a command of its own.
      if (draft.words.size() == 1) {
        draft.words.clear();
      }
      return;
    }
    if (draft.words.isEmpty() && !draft.assignments.isEmpty()) {
      // An array's elements are words, not commands.
      while (in.more() && !in.take(")")) {
        int before = in.at;
        in.word(false, false);
        in.at = Math.max(in.at, before + 1);
      }
      int last = draft.assignments.size() - 1;
      draft.assignments.set(last, draft.assignments.get(last) + UNKNOWN);
      return;
    }
    substitution();
    if (draft.words.isEmpty()) {
      draft.words.add(GROUP);
    }
  }

  private boolean descriptor() {
    return Character.isDigit(in.peek(0)) && (in.peek(1) == '>' || in.peek(1) == '<');
  }

  private void word(Draft draft) {
    boolean first = draft.words.isEmpty();
    if (assignmentFollows() && (first || DECLARES.contains(draft.words.get(0)))) {
      draft.assignments.add(String.join("", in.word(false, false)));
      return;
    }
    List<String> words = in.word(!first && draft.windows, true);
    String only = words.size() == 1 ? words.get(0) : "";
    if (first && only.equals("case")) {
      openCases++;
    } else if (first && only.equals("esac")) {
      openCases = Math.max(0, openCases - 1);
    }
    if (only.equals("{") && !first && draft.words.get(0).equals("function")) {
      draft.words.clear();
    } else if (first && ENDS_A_GROUP.contains(only)) {
      draft.words.add(GROUP);
    } else if (!first || !KEYWORDS.contains(only)) {
      words.forEach(draft.words::add);
    }
    if (first && !words.isEmpty()) {
      draft.windows = ShellReader.WINDOWS_PROGRAMS.contains(ProgramName.of(words.get(0)));
    }
  }

  private boolean assignmentFollows() {
    int length = 0;
    while (Character.isLetterOrDigit(in.peek(length)) || in.peek(length) == '_') {
      length++;
    }
    return length > 0
        && (in.peek(length) == '=' || (in.peek(length) == '+' && in.peek(length + 1) == '='));
  }

  private void redirection(Draft draft) {
    in.at += in.peek(0) == '<' || in.peek(0) == '>' ? 0 : 1;
    if (in.take("<<<")) {
      draft.input = target();
    } else if (in.take("<<")) {
      boolean indented = in.take("-");
      skipBlanks();
      boolean literal = "'\"\\".indexOf(in.peek(0)) >= 0;
      draft.heredocs.add(new Heredoc(target(), literal, indented));
    } else {
      Mode mode =
          in.take(">>") || in.take("<>")
              ? Mode.APPEND
              : in.take(">|") || in.take(">") ? Mode.OVERWRITE : Mode.READ;
      in.at += mode == Mode.READ ? 1 : 0;
      boolean duplicates = in.take("&") && (Character.isDigit(in.peek(0)) || in.peek(0) == '-');
      String path = target();
      if (!duplicates && !path.isEmpty()) {
        draft.redirections.add(new Redirection(mode, path));
      }
    }
  }

  private String target() {
    skipBlanks();
    return String.join("", in.word(false, false));
  }

  private void skipBlanks() {
    while (in.peek(0) == ' ' || in.peek(0) == '\t') {
      in.at++;
    }
  }

  private void finish(List<Draft> line, List<Command> read) {
    for (Draft draft : line) {
      for (Heredoc heredoc : draft.heredocs) {
        draft.input = body(heredoc);
      }
      Command upstream = outer.upstream();
      String input = outer.input();
      if (draft.piped) {
        upstream =
            read.isEmpty()
                ? Command.of(List.of(GROUP), Surroundings.in(""))
                : read.get(read.size() - 1);
        input = upstream.output();
      }
      List<String> context = new ArrayList<>(outer.context());
      context.addAll(draft.assignments);
      shell.budget.spend((long) folder.length() + context.size());
      Surroundings around =
          new Surroundings(
              folder,
              draft.input != null ? draft.input : input,
              upstream,
              draft.redirections,
              context,
              outer.remote());
      Command command = shell.run(draft.words, around, depth);
      read.add(command);
      remember(command, draft);
    }
    line.clear();
  }

  private String body(Heredoc heredoc) {
    StringBuilder body = new StringBuilder();
    while (in.more()) {
      String line = in.line();
      if ((heredoc.indented() ? line.stripLeading() : line).equals(heredoc.delimiter())) {
        break;
      }
      body.append(line).append('\n');
    }
    return heredoc.literal() ? body.toString() : interpolate(body.toString());
  }

  /** Keeps what later commands depend on: the folder and the variables. */
  private void remember(Command command, Draft draft) {
    folder = command.folderAfter(outer.folder());
    if (command.program().equals("for") || command.program().equals("read")) {
      command.arguments().forEach(shell.variables::remove);
    } else if (draft.words.isEmpty() || DECLARES.contains(command.program())) {
      for (String assignment : draft.assignments) {
        int equals = assignment.indexOf('=');
        // Which of two assignments ran can depend on a condition, so neither is trusted.
        shell.variables.merge(
            assignment.substring(0, equals).replace("+", ""),
            assignment.substring(equals + 1),
            (earlier, later) -> earlier.equals(later) ? later : UNKNOWN);
      }
    }
  }
}
