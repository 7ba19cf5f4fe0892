package deliberate.internal.shell;

import static deliberate.internal.shell.PowerShellValue.NONE;
import static deliberate.internal.shell.PowerShellValue.UNKNOWN;

import deliberate.internal.shell.Command.Redirection.Mode;
import deliberate.internal.shell.Command.Surroundings;
import deliberate.internal.shell.PowerShellValue.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lists each cmdlet as the command that does the same, so that one set of tables judges both. */
final class Cmdlets {
  private static final PowerShellValue HERE = PowerShellValue.of(".");
  private static final Pattern NOT_A_FILE =
      Pattern.compile("(?is)(?:env|variable|alias|function):.*");
  private static final Pattern WEB_PARAMETER =
      Pattern.compile("(?i)-(?:uri|me(?:thod)?|outfile|usebasicparsing|headers|body):?");
  private static final Pattern NAME_TEST =
      Pattern.compile(
          "(?i)(?:\\$_\\.|^\\s*+)(name|extension) ++-(?:eq|like|in|match) ++"
              + "((?:'[^']*+'|\"[^\"]*+\"|[\\s,@()])*+)(?=[-}]|$)");
  private static final Pattern QUOTED = Pattern.compile("['\"]([^'\"]++)['\"]");
  private static final Pattern WIDENS = Pattern.compile("(?i)-not|-xor|!|;");

  private static final int MAX_CONDITION = 2000;

  private final WindowsSession session;
  private final ReadingBudget budget;

  Cmdlets(WindowsSession session) {
    this.session = session;
    budget = session.shell.budget;
  }

  /** The full lower-case name, for an alias too. */
  String resolve(String written) {
    String name = written.toLowerCase(Locale.ROOT);
    name = name.startsWith("microsoft.") ? name.substring(name.indexOf('\\') + 1) : name;
    name = session.aliases.getOrDefault(name, name);
    return Objects.requireNonNullElse(CmdletParameters.cmdlet(name), name);
  }

  /** The arguments as a program would receive them. */
  static List<String> words(List<PowerShellValue> arguments) {
    List<String> words = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      PowerShellValue argument = arguments.get(i);
      if (argument.kind() == Kind.PARAMETER) {
        String name = argument.joined("");
        name =
            name.matches("(?i)-(?:wi|wh(?:at?)?):?")
                ? "-whatif" + name.replaceAll("[^:]", "")
                : name;
        String value =
            name.endsWith(":") && ++i < arguments.size() ? arguments.get(i).joined(",") : "";
        words.add(value.equals("true") ? name.replace(":", "") : name + value);
      } else if (argument.kind() != Kind.BLOCK) {
        words.addAll(argument.items());
      }
    }
    return words;
  }

  /** Lists the command and gives its output. {@code input} is what is piped to it, if anything. */
  PowerShellValue run(
      String name,
      List<PowerShellValue> arguments,
      @Nullable PowerShellValue input,
      Surroundings around) {
    List<String> words = words(arguments);
    String cmdlet = resolve(name);
    if ((cmdlet.equals("curl") || cmdlet.equals("wget"))
        && words.stream().anyMatch(WEB_PARAMETER.asMatchPredicate())) {
      cmdlet = "invoke-webrequest";
    }
    if (CmdletParameters.cmdlet(cmdlet) == null) {
      words.add(0, cmdlet.equalsIgnoreCase(name) ? name : cmdlet);
      return session.run(words, around);
    }
    CmdletParameters given = new CmdletParameters(cmdlet, arguments);
    if (given.isOn("whatif") || words.contains("-?") || words.contains("--help")) {
      session.write(UNKNOWN, around.redirections());
      return NONE;
    }
    PowerShellValue piped = input == null ? NONE : input;
    PowerShellValue output = onFiles(name, cmdlet, given, piped);
    output = output != null ? output : other(cmdlet, given, piped);
    session.write(output.or(UNKNOWN), around.redirections());
    return output;
  }

  private @Nullable PowerShellValue onFiles(
      String name, String cmdlet, CmdletParameters given, PowerShellValue piped) {
    PowerShellValue paths = given.get("path").or(piped);
    PowerShellValue names = given.get("include").or(given.get("filter"));
    PowerShellValue content = given.get("value").or(piped);
    if (NOT_A_FILE.matcher(paths.joined(" ")).matches() && paths.items().size() == 1) {
      boolean prints = cmdlet.startsWith("get-") && paths.joined("").matches("(?is)env:.*");
      return prints ? session.run("printenv", paths.map(path -> path.substring(4))) : NONE;
    }
    switch (cmdlet) {
      case "get-childitem" -> {
        session.run("ls --", paths);
        return listing(paths.or(HERE), names);
      }
      case "get-item", "resolve-path" -> {
        session.run("ls --", paths);
        return paths;
      }
      case "remove-item" -> {
        boolean onlyIfEmpty = name.matches("(?i)rd|rmdir") && !given.isOn("recurse");
        PowerShellValue files = names.isEmpty() ? paths : listing(paths, names);
        session.run(
            onlyIfEmpty && !files.joined(" ").toLowerCase(Locale.ROOT).contains("/s")
                ? "rmdir --"
                : "remove-item --",
            files.or(UNKNOWN));
      }
      case "clear-content" -> session.write(NONE, Mode.OVERWRITE, paths.or(UNKNOWN));
      case "get-content" -> {
        return session.run("cat --", paths.or(UNKNOWN));
      }
      case "select-string" -> {
        Surroundings around = session.around(UNKNOWN, session.last, List.of());
        session.run("grep -e", around, given.get("pattern"), given.get("path"));
        return UNKNOWN;
      }
      case "set-content", "out-file", "add-content", "tee-object" -> {
        boolean appends = cmdlet.equals("add-content") || given.isOn("append");
        session.write(content, appends ? Mode.APPEND : Mode.OVERWRITE, given.get("path"));
        return cmdlet.equals("tee-object") ? piped : NONE;
      }
      case "new-item" -> {
        PowerShellValue made = given.get("name");
        made = made.isEmpty() ? paths : paths.or(HERE).child(made, budget);
        session.run("touch --", made);
        boolean file =
            !name.matches("(?i)mkdir|md") && given.get("itemtype").joined("").matches("(?i)|f\\w*");
        if (file && given.isOn("force") && given.get("value").isEmpty()) {
          session.run("new-item --force --", made);
        }
        return made;
      }
      case "copy-item", "compress-archive" ->
          session.run("cp --", paths, given.get("destination").or(HERE));
      case "move-item", "rename-item" -> {
        session.run("mv --", paths);
        session.run("touch --", given.get("destination"));
      }
      case "test-path" -> {
        return session.run("test", paths);
      }
      case "set-location", "push-location" -> session.run("cd", paths);
      case "pop-location" -> session.run("popd");
      case "join-path" -> {
        return paths
            .or(UNKNOWN)
            .child(given.get("childpath"), budget)
            .child(given.get("more"), budget);
      }
      default -> {
        return null;
      }
    }
    return NONE;
  }

  /** What a folder holds, or what a pattern or a file's path stands for. */
  private PowerShellValue listing(PowerShellValue paths, PowerShellValue names) {
    if (!names.isEmpty()) {
      return paths.map(path -> path.replaceFirst("[\\\\/]\\*$", "")).child(names, budget);
    }
    return paths.map(
        path -> path.matches("(?s).*(?:\\*[^\\\\/*]*+|\\w\\.\\w{1,4})") ? path : path + "/*");
  }

  private PowerShellValue other(String cmdlet, CmdletParameters given, PowerShellValue piped) {
    PowerShellValue value = given.get("value").or(piped);
    switch (cmdlet) {
      case "write-output", "write-host" -> {
        session.run("echo", value);
        return cmdlet.equals("write-host") ? NONE : value;
      }
      case "foreach-object", "select-object" -> {
        PowerShellValue member = given.get("member");
        if (member.isEmpty() || member.kind() == Kind.BLOCK) {
          return cmdlet.equals("select-object") ? piped : member.as(Kind.ARRAY);
        }
        String name = member.joined(" ").toLowerCase(Locale.ROOT);
        return name.equals("delete")
            ? DotNet.call(session, piped, name, List.of())
            : DotNet.property(piped, name);
      }
      case "sort-object", "out-string" -> {
        return piped;
      }
      case "convertto-json" -> {
        return new PowerShellValue(Kind.TEXT, UNKNOWN.items(), value.fields());
      }
      case "get-location" -> {
        return HERE;
      }
      case "get-command" -> {
        return given.get("name");
      }
      case "new-temporaryfile" -> {
        return session.run("mktemp");
      }
      case "invoke-expression" -> session.evaluate(value);
      case "start-process", "new-scheduledtaskaction" -> start(given);
      case "invoke-webrequest" -> request(given, piped);
      case "invoke-sqlcmd" -> {
        PowerShellValue target = given.get("serverinstance").and(given.get("database"));
        for (String sql : given.get("query").or(piped).items()) {
          session.run("invoke-sqlcmd -Query", PowerShellValue.of(sql), target);
        }
        if (!given.get("inputfile").isEmpty()) {
          session.run("invoke-sqlcmd --file", given.get("inputfile"), target);
        }
      }
      case "set-alias" ->
          session.aliases.put(
              given.get("name").joined(" ").toLowerCase(Locale.ROOT), resolve(value.joined(" ")));
      case "set-variable" ->
          session.shell.windowsVariables.maySet(given.get("name").joined(" "), value);
      case "add-type" -> {
        if (!given.get("typedefinition").isEmpty()) {
          session.shell.cannotTell("PowerShell compiles code in another language");
        }
      }
      default -> {}
    }
    return UNKNOWN;
  }

  private void start(CmdletParameters given) {
    String here = session.folder;
    if (!given.get("workingdirectory").isEmpty()) {
      session.run("cd", given.get("workingdirectory"));
    }
    session.start(given.get("filepath"), given.get("argumentlist"));
    session.folder = here;
  }

  private void request(CmdletParameters given, PowerShellValue piped) {
    List<String> words = new ArrayList<>(List.of("curl"));
    String method = given.get("method").joined(" ").toUpperCase(Locale.ROOT);
    option(words, "-X", given.get("method").map(unused -> method));
    // With no method, a body is the query of a GET.
    option(words, "-d", method.isEmpty() ? NONE : given.get("body").or(piped));
    given.get("body").fields().values().forEach(field -> option(words, "-d", field));
    option(words, "-T", given.get("infile"));
    option(words, "-o", given.get("outfile"));
    words.addAll(given.get("uri").items());
    session.run(words, session.around());
  }

  private static void option(List<String> words, String option, PowerShellValue value) {
    value.items().forEach(item -> words.addAll(List.of(option, item)));
  }

  /** What {@code Where-Object} lets through: less, if each alternative tests a file's name. */
  PowerShellValue where(PowerShellValue input, String condition, @Nullable Command upstream) {
    if (condition.length() > MAX_CONDITION) {
      return input;
    }
    PowerShellValue names = NONE;
    boolean narrows = !WIDENS.matcher(condition).find();
    for (String alternative : condition.split("(?i)-or\\b", -1)) {
      Matcher test = NAME_TEST.matcher(alternative);
      Matcher quoted = QUOTED.matcher(test.find() ? test.group(2) : "");
      int before = names.items().size();
      while (quoted.find()) {
        String start = test.group(1).equalsIgnoreCase("name") ? "" : "*";
        names = names.and(PowerShellValue.of(start + quoted.group(1)));
      }
      narrows &= names.items().size() > before && !alternative.contains("-match");
    }
    session.run("where-object", session.around(UNKNOWN, upstream, List.of()), names);
    boolean listed = input.items().stream().allMatch(path -> path.endsWith("/*"));
    return narrows && listed ? listing(input, names) : input;
  }
}
