package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.shell.Dialect;
import deliberate.internal.shell.ShellReader;
import deliberate.internal.table.Table;
import deliberate.internal.tool.McpFacts;
import deliberate.internal.tool.Parameters;
import deliberate.internal.tool.ToolTraits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a tool's name says that it is for. */
final class ToolPurpose {
  private static final List<String> CMD_NAMES =
      List.of("cmdexe", "wincmd", "windowscmd", "commandprompt");
  private static final Table TABLE = new Table("tool-names.txt");
  private static final Set<String> SHELL_TOOLS = TABLE.list("SHELL_TOOLS");
  private static final Set<String> TYPED_PROGRAMS = TABLE.list("TYPED_PROGRAMS");
  private static final Set<String> OTHER_PROGRAMS = TABLE.list("OTHER_PROGRAMS");
  private static final Set<String> FILLERS = TABLE.list("FILLERS");
  private static final Set<String> SQL_WORDS = TABLE.list("SQL_WORDS");
  private static final Set<String> PROSE_TOOLS = TABLE.list("PROSE_TOOLS");
  private static final Set<String> HTTP_TOOLS = TABLE.list("HTTP_TOOLS");
  private static final Set<String> ACTION_KEYS = TABLE.list("ACTION_KEYS");
  private static final Set<String> DISPATCHES = TABLE.list("DISPATCHES");
  private static final Set<String> DISPATCH_KEYS = TABLE.list("DISPATCH_KEYS");
  private static final Set<String> ENVELOPES = TABLE.list("ENVELOPES");
  private static final Set<String> READ_VERBS = TABLE.list("READ_VERBS");
  private static final Set<String> READS_IF_FIRST = TABLE.list("READS_IF_FIRST");
  private static final Set<String> READINGS = TABLE.list("READINGS");
  private static final Set<String> BROWSER_TOOLS = TABLE.list("BROWSER_TOOLS");
  private static final Set<String> RUNS_CODE = TABLE.list("RUNS_CODE");
  private static final Set<String> SHOWS_NO_CONTENT = TABLE.list("SHOWS_NO_CONTENT");
  private static final Set<String> WRITE_VERBS = TABLE.list("WRITE_VERBS");
  private static final Set<String> OPERAND_KEYS = TABLE.list("OPERAND_KEYS");
  private static final Set<String> CHANGES = TABLE.list("CHANGES");
  private static final Set<String> UPLOADS = TABLE.list("UPLOADS");
  static final Set<String> VAGUE_VERBS = TABLE.list("VAGUE_VERBS");
  private static final int MAX_COMMAND_WORDS = 3;

  /** The words of the tool's name, and of an argument such as {@code action}. */
  final List<String> name;

  /** The words of the name alone, which the model cannot add to. */
  final List<String> ownName;

  /** The words of each argument such as {@code action}. */
  final List<List<String>> actions = new ArrayList<>(0);

  final Parameters declared;
  final boolean configuredDestructive;
  final boolean hintedDestructive;

  /** Whether it sends the files that it is given somewhere. */
  final boolean uploads;

  /** Whether its paths are in a repository on a server. */
  final boolean inRepository;

  /** Whether the tool, leaving aside its commands and SQL, may change something. */
  final boolean writes;

  final boolean takesSql;
  final boolean takesShell;
  final boolean takesProse;
  final Dialect dialect;

  /** What is given the tool's text: {@code python} for {@code docker_run_python}. May be "". */
  final String program;

  /** The name as a command's first words: {@code git reset} for {@code mcp_git_reset}. Or none. */
  private final List<String> asCommand = new ArrayList<>(0);

  ToolPurpose(
      String tool,
      ToolTraits traits,
      McpFacts hints,
      Parameters declared,
      Map<String, @Nullable Object> arguments) {
    this.declared = declared;
    ownName = NameWords.of(tool);
    name = new ArrayList<>(ownName);
    boolean stated = traits.shell() != Dialect.AUTO;
    dialect = stated ? traits.shell() : dialectOf(name);
    takesSql = !stated && NameWords.any(name, SQL_WORDS);
    takesShell = !takesSql && (dialect != Dialect.AUTO || NameWords.any(name, SHELL_TOOLS));
    takesProse = !takesSql && !takesShell && NameWords.any(name, PROSE_TOOLS);
    String last = "";
    for (String word : name) {
      boolean typed = TYPED_PROGRAMS.contains(word);
      last = typed || OTHER_PROGRAMS.contains(word) ? word : last;
      if (typed && asCommand.isEmpty()) {
        asCommand.addAll(name);
        asCommand.removeIf(other -> other.equals(word) || FILLERS.contains(other));
        asCommand.add(0, word);
      }
    }
    program = last;
    arguments.forEach(this::readAction);
    boolean hinted = McpFacts.gave(traits);
    ToolTraits.Kind kind = traits.kind();
    configuredDestructive = kind == ToolTraits.Kind.DESTRUCTIVE && !hinted;
    hintedDestructive = hints.claims("destructiveHint") && !hints.claims("readOnlyHint");
    boolean deletes =
        DeletingName.of(ownName, false) != null
            || (!takesShell
                && actions.stream().anyMatch(words -> DeletingName.of(words, false) != null));
    // Servers put hints on tools wholesale, so a name that says otherwise still counts.
    writes =
        kind == ToolTraits.Kind.READ
            ? hinted && deletes
            : (kind != ToolTraits.Kind.WRITE && !hinted)
                || deletes
                || NameWords.any(name, WRITE_VERBS)
                || startsWithChange()
                || !soundsLikeReading();
    uploads = traits.sends() || NameWords.any(name, UPLOADS);
    inRepository = !takesShell && Exemptions.worksInRepository(tool, ownName, declared);
  }

  private void readAction(String key, @Nullable Object value) {
    if (value instanceof Map<?, ?> inner && ENVELOPES.contains(key)) {
      inner.forEach((innerKey, item) -> readAction(String.valueOf(innerKey), item, false));
    } else {
      readAction(key, value, !declared.exclude(key));
    }
  }

  /** An action that the tool may not take counts only against the call. */
  private void readAction(String key, @Nullable Object value, boolean taken) {
    if (!(value instanceof String action) || action.length() >= 64 || action.indexOf(' ') >= 0) {
      return;
    }
    String folded = Parameters.fold(key);
    boolean verb =
        ACTION_KEYS.contains(folded) || (key.equals("type") && ownName.contains("action"));
    // As in Ansible's modules.
    boolean absent =
        key.equals("state")
            && action.equals("absent")
            && NameWords.any(ownName, CloudGrammar.RESOURCES);
    if (verb
        || absent
        || (DISPATCH_KEYS.contains(folded) && NameWords.anyExactly(ownName, DISPATCHES))) {
      List<String> words = absent ? List.of("delete") : NameWords.of(action);
      if ((verb && taken) || DeletingName.of(words, false) != null) {
        actions.add(words);
        name.addAll(words);
      }
    }
  }

  /**
   * The command that does the same, if the tool stands for a program: {@code git_reset} with the
   * mode {@code hard} is {@code git reset --hard}.
   */
  @Nullable Command equivalent(Map<String, @Nullable Object> arguments) {
    if (asCommand.isEmpty() || asCommand.size() > MAX_COMMAND_WORDS) {
      return null;
    }
    List<String> words = new ArrayList<>(asCommand);
    for (String key : OPERAND_KEYS) {
      if (arguments.get(key) instanceof String operand) {
        words.add(operand);
      }
    }
    arguments.forEach(
        (key, value) -> {
          if (value instanceof Boolean on && on && !Exemptions.isDryRun(key)) {
            words.add("--" + String.join("-", NameWords.of(key)));
          } else if (key.equals("mode") && value instanceof String mode) {
            words.add("--" + NameWords.lower(mode));
          } else if (key.equals("output") && value instanceof String format) {
            words.add("--output=" + format);
          }
        });
    return ShellReader.read(words, "", List.of()).commands().stream().findFirst().orElse(null);
  }

  private static Dialect dialectOf(List<String> name) {
    String joined = String.join("", name);
    if (joined.contains("powershell") || name.contains("pwsh")) {
      return Dialect.POWERSHELL;
    } else if (name.contains("bash") || name.contains("zsh") || name.contains("sh")) {
      return Dialect.POSIX;
    }
    // In run_cmd, the word is short for "command".
    return joined.equals("cmd") || CMD_NAMES.stream().anyMatch(joined::contains)
        ? Dialect.CMD
        : Dialect.AUTO;
  }

  boolean startsWithChange() {
    return !ownName.isEmpty()
        && (CHANGES.contains(ownName.get(0)) || WRITE_VERBS.contains(ownName.get(0)));
  }

  boolean callsHttp() {
    return NameWords.any(name, HTTP_TOOLS);
  }

  boolean drivesBrowser() {
    return !takesShell && NameWords.any(name, BROWSER_TOOLS);
  }

  boolean runsCode() {
    return NameWords.anyExactly(name, RUNS_CODE);
  }

  boolean showsNoContent() {
    return !writes && NameWords.anyExactly(name, SHOWS_NO_CONTENT);
  }

  private boolean soundsLikeReading() {
    String first = name.isEmpty() ? "" : name.get(0);
    boolean noun = first.equals(program) || (first.endsWith("s") && !first.endsWith("ss"));
    return NameWords.anyExactly(name, READ_VERBS)
        || (name.size() == 2 && noun && READINGS.contains(name.get(1)))
        // A bare query may be any statement.
        || (READS_IF_FIRST.contains(first)
            && !(first.equals("query") && (takesSql || name.size() == 1))
            && !NameWords.any(name, CloudGrammar.DESTROYS));
  }
}
