package deliberate.internal.shell;

import deliberate.internal.shell.Command.Redirection;
import deliberate.internal.shell.Command.Redirection.Mode;
import deliberate.internal.shell.Command.Surroundings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits the text of Windows' cmd into commands. Every branch and loop is taken to run. */
final class CmdParser {
  private static final String OPERAND = "(?:\"[^\"\\n]*+\"|[^\\s\"=])++";
  private static final Pattern REMARK = Pattern.compile("(?i)rem(?=\\s|$)|:");
  private static final Pattern KEYWORD = Pattern.compile("(?i)(?:if|for|else)(?=[\\s(])");
  private static final Pattern CONDITION =
      Pattern.compile(
          "(?i) ++(?:/i ++)?(?:not ++)?(?:(?:exist|defined|errorlevel|cmdextversion) ++|"
              + OPERAND
              + "(?: *+== *+| ++(?:equ|neq|lss|leq|gtr|geq) ++))"
              + OPERAND);
  private static final Pattern LOOP =
      Pattern.compile(
          "(?i)((?: ++/[dlrf])*+) ++(?:(?!%%?[a-z] )("
              + OPERAND
              + ") ++)?%%?([a-z]) ++in *+\\(((?:\"[^\"\\n]*+\"|'[^\\n]*?'(?= *+\\))|\\^.|[^)])*+)\\) *+do\\b");
  private static final Pattern VARIABLE =
      Pattern.compile(
          "%([A-Za-z_][\\w()]++)(:[^%\\n]{0,64}+)?%|!([A-Za-z_]\\w*+)!"
              + "|%%?(~[fdpnxsatz]*)?([A-Za-z0-9*])(?:%(?!%?\\w))?");
  private static final Pattern REDIRECTION = Pattern.compile("(>>?|<)(&\\d)?[ \\t]*+");
  private static final Pattern FILE = Pattern.compile("(?:\"[^\"\\n]*+\"|[^\\s\"&|<>)])*+");
  private static final Pattern NAME =
      Pattern.compile("(?i)[a-z]++(?=[\\s/]|$)|echo[.:(]|cd(?=[.\\\\])");
  private static final Pattern STARTS =
      Pattern.compile("(?i)(?:\\s*+(?:/d\\s++" + OPERAND + "|/\\w++))*+\\s*+");
  private static final Pattern START_FOLDER = Pattern.compile("(?i)/d\\s++(" + OPERAND + ")");
  private static final Pattern TITLE = Pattern.compile("\"[^\"]*+\"");
  private static final Pattern NESTED =
      Pattern.compile("(?is)\"?cmd(?:\\.exe)?\"?(?:\\s*+/[^ck\\s][^\\s/]*+)*+\\s*+/[ck]\\s*+(.*)");

  private final Cursor in;
  private final WindowsSession session;
  private final ShellReader shell;
  private final WindowsVariables variables;
  private int open;

  CmdParser(String text, WindowsSession session) {
    this.in = new Cursor(text.replace("\r\n", "\n").replace('\t', ' '));
    this.session = session;
    shell = session.shell;
    variables = shell.windowsVariables;
    shell.budget.spend(text.length());
  }

  /** Reads to the end, and gives the last command's output. */
  PowerShellValue commands() {
    PowerShellValue output = PowerShellValue.UNKNOWN;
    boolean piped = false;
    while (in.more()) {
      MatchResult keyword;
      if (in.take("||") || in.take(" ") || in.take("@") || in.take("&") || in.take("\n")) {
        continue;
      }
      if (in.take("|")) {
        piped = true;
      } else if (in.take("(")) {
        open++;
      } else if (in.take(")")) {
        open = Math.max(0, open - 1);
        List<Redirection> files = new ArrayList<>();
        while (in.take(" ") || in.take("2") || redirection(files)) {
          output = PowerShellValue.UNKNOWN;
        }
        session.write(PowerShellValue.UNKNOWN, files);
      } else if (in.take(REMARK) != null) {
        in.line();
      } else if ((keyword = in.take(KEYWORD)) != null) {
        heading(keyword.group().toLowerCase(Locale.ROOT));
      } else {
        output = simple(piped ? output : null);
        piped = false;
      }
    }
    if (open > 0) {
      shell.cannotTell("a bracket is never closed");
    }
    return output;
  }

  /** Reads what stands between a keyword and its command. */
  private void heading(String keyword) {
    // A heading is short. The bound keeps a failing search from reading all the rest each time.
    Cursor head = new Cursor(in.text.substring(in.at, Math.min(in.text.length(), in.at + 1024)));
    MatchResult found = head.take(keyword.equals("if") ? CONDITION : LOOP);
    if (found == null && !keyword.equals("else")) {
      shell.budget.spend(head.text.length());
      shell.cannotTell("part of it is not cmd that can be read");
    } else if (found != null && keyword.equals("for")) {
      variables.set("%" + found.group(3), items(found).or(PowerShellValue.UNKNOWN));
    }
    in.at += head.at;
  }

  private PowerShellValue items(MatchResult loop) {
    String options = loop.group(1).toLowerCase(Locale.ROOT);
    String set = loop.group(4).strip();
    if (options.contains("/f")) {
      if (set.length() < 2 || "'`".indexOf(set.charAt(0)) < 0) {
        if (!set.startsWith("\"")) {
          session.run("cat --", expand(set));
        }
        return PowerShellValue.UNKNOWN;
      }
      String line = set.substring(1, set.length() - 1).replaceAll("\\^(.)", "$1");
      return session.nested(() -> new CmdParser(line, session).commands());
    }
    PowerShellValue items = PowerShellValue.NONE;
    for (String word : split(set.replaceAll("[,;\\n]", " "), false)) {
      items = items.and(expand(word));
    }
    String root = loop.group(2);
    return root == null ? items : expand(root.replace("\"", "")).child(items, shell.budget);
  }

  private PowerShellValue simple(@Nullable PowerShellValue input) {
    StringBuilder line = new StringBuilder();
    List<Redirection> files = new ArrayList<>();
    boolean quoted = false;
    while (in.more() && in.peek(0) != '\n') {
      if (!quoted && (in.isAtOneOf("&|") || (open > 0 && in.peek(0) == ')'))) {
        break;
      } else if (!quoted && in.take("^")) {
        line.append(in.take("\n") || !in.more() ? "" : in.text.charAt(in.at++));
      } else if (!quoted && in.isAtOneOf("12") && in.peek(1) == '>' && endsInBlank(line)) {
        in.at++;
      } else if (quoted || !redirection(files)) {
        quoted ^= in.peek(0) == '"';
        line.append(in.text.charAt(in.at++));
      }
    }
    Command upstream = session.last;
    PowerShellValue output = PowerShellValue.NONE;
    for (String expanded : expand(line.toString().strip()).items()) {
      output = output.and(command(expanded, session.around(input, upstream, files)));
    }
    return output.or(PowerShellValue.UNKNOWN);
  }

  private static boolean endsInBlank(StringBuilder line) {
    return line.isEmpty() || line.charAt(line.length() - 1) == ' ';
  }

  private boolean redirection(List<Redirection> files) {
    MatchResult sign = in.isAtOneOf("<>") ? in.take(REDIRECTION) : null;
    MatchResult file = sign == null || sign.group(2) != null ? null : in.take(FILE);
    if (sign != null && file != null) {
      String kind = sign.group(1);
      Mode mode = kind.equals("<") ? Mode.READ : kind.equals(">") ? Mode.OVERWRITE : Mode.APPEND;
      for (String path : expand(file.group().replace("\"", "")).items()) {
        files.add(WindowsSession.redirection(mode, path));
      }
    }
    return sign != null;
  }

  /** The text with its variables filled in, once for each value that they can have. */
  private PowerShellValue expand(String text) {
    PowerShellValue whole = PowerShellValue.NONE;
    Matcher found = VARIABLE.matcher(text);
    int from = 0;
    while (found.find()) {
      String name = found.group(1) != null ? found.group(1) : found.group(3);
      PowerShellValue value;
      if (name != null) {
        value = found.group(2) == null ? variables.get("env:" + name) : PowerShellValue.UNKNOWN;
      } else if (found.group().equals("%~dp0")) {
        value = PowerShellValue.of(".\\");
      } else {
        boolean same = found.group(4) == null || found.group(4).matches("~f?|~(?:dp)?nx");
        boolean named = found.group().matches("%\\w%");
        value =
            same ? variables.get((named ? "env:" : "%") + found.group(5)) : PowerShellValue.UNKNOWN;
      }
      PowerShellValue plain = PowerShellValue.of(text.substring(from, found.start()));
      whole = whole.followedBy(plain, shell.budget).followedBy(value, shell.budget);
      from = found.end();
    }
    return whole.followedBy(PowerShellValue.of(text.substring(from)), shell.budget);
  }

  /** Lists one of cmd's own commands, or else a program. */
  private PowerShellValue command(String line, Surroundings around) {
    shell.budget.spend(line.length());
    Cursor rest = new Cursor(line);
    MatchResult word = rest.take(NAME);
    String name = word == null ? "" : word.group().toLowerCase(Locale.ROOT);
    String tail = line.substring(rest.at).strip();
    switch (name) {
      case "echo", "echo.", "echo:", "echo(" -> {
        session.run(List.of("echo", tail), around);
        return PowerShellValue.of(tail);
      }
      case "set" -> {
        return set(tail, around);
      }
      case "call" -> {
        return session.nested(() -> command(tail, around));
      }
      case "start" -> {
        rest.take(STARTS);
        rest.take(TITLE);
        rest.take(STARTS);
        String started = line.substring(rest.at);
        return started.matches("\"?\\w++://.*")
            ? PowerShellValue.UNKNOWN
            : start(line.substring(0, rest.at), started, around);
      }
      case "cd", "chdir", "pushd" -> {
        String to = tail.replaceFirst("(?i)^/d\\s*+", "").replace("\"", "");
        return session.run(List.of("cd", to.isEmpty() ? "." : to), around);
      }
      case "del", "erase", "rd", "rmdir", "type", "copy", "move", "ren", "rename", "dir", "md" -> {
        return onFiles(
            name, split(tail.contains("\"") ? tail : tail.replaceAll("[,;]", " "), false), around);
      }
      default -> {
        return program(line, around);
      }
    }
  }

  private PowerShellValue start(String switches, String started, Surroundings around) {
    Matcher folder = START_FOLDER.matcher(switches);
    if (!folder.find()) {
      return session.nested(() -> command(started, around));
    }
    String here = session.folder;
    session.run(List.of("cd", folder.group(1).replace("\"", "")), around);
    PowerShellValue output = session.nested(() -> command(started, session.around()));
    session.folder = here;
    return output;
  }

  private PowerShellValue onFiles(String name, List<String> words, Surroundings around) {
    List<String> paths = new ArrayList<>();
    StringBuilder switches = new StringBuilder();
    for (String word : words) {
      if (word.matches("(?i)(?:/-?[a-z?](?::?-?[a-z]|:[-a-z]++)?)++")) {
        switches.append(word.toLowerCase(Locale.ROOT));
      } else {
        paths.add(word.equalsIgnoreCase("nul") ? "/dev/null" : word);
      }
    }
    String program =
        switch (name) {
          case "rd", "rmdir" -> switches.indexOf("/s") >= 0 ? "rd" : "rmdir";
          case "type" -> paths.equals(List.of("/dev/null")) ? name : "cat";
          case "copy" -> "cp";
          case "move", "ren", "rename" -> "mv";
          case "md" -> "mkdir";
          default -> name;
        };
    List<String> whole = new ArrayList<>(List.of(program));
    whole.addAll(switches.indexOf("/?") >= 0 ? List.of("--help") : paths);
    PowerShellValue output = session.run(whole, around);
    return name.equals("dir") ? PowerShellValue.of(PowerShellValue.Kind.TEXT, paths) : output;
  }

  private PowerShellValue set(String tail, Surroundings around) {
    String assignment = tail.replaceFirst("(?i)^/[ap]\\s*+", "").replace("\"", "");
    int equals = assignment.indexOf('=');
    if (equals < 0) {
      return session.run(List.of("printenv", assignment), around);
    }
    String name = assignment.substring(0, equals);
    String value = assignment.substring(equals + 1);
    variables.maySet(
        "env:" + name, tail.startsWith("/") ? PowerShellValue.UNKNOWN : PowerShellValue.of(value));
    session.export(name, value);
    session.write(PowerShellValue.UNKNOWN, around.redirections());
    return PowerShellValue.NONE;
  }

  /** Lists a program. Each splits its own line, and only cmd gives {@code \"} no meaning. */
  PowerShellValue program(String line, Surroundings around) {
    Matcher nested = NESTED.matcher(line);
    if (!nested.matches()) {
      return session.run(split(line, true), around);
    }
    String inner = nested.group(1);
    int last = inner.lastIndexOf('"');
    if (inner.startsWith("\"") && last > 0) {
      inner = inner.substring(1, last) + inner.substring(last + 1);
    }
    return session.run(List.of("cmd", "/c", inner), around);
  }

  /** Splits at blanks outside double quotes. With {@code escapes}, {@code \"} is a plain quote. */
  static List<String> split(String line, boolean escapes) {
    List<String> words = new ArrayList<>();
    StringBuilder word = null;
    boolean quoted = false;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (c == ' ' && !quoted) {
        if (word != null) {
          words.add(word.toString());
        }
        word = null;
        continue;
      }
      word = word == null ? new StringBuilder() : word;
      if (escapes && (line.startsWith("\\\"", i) || line.startsWith("\\\\\"", i))) {
        word.append(line.charAt(++i));
      } else if (c == '"') {
        quoted = !quoted;
      } else {
        word.append(c);
      }
    }
    if (word != null) {
      words.add(word.toString());
    }
    return words;
  }
}
