package deliberate.internal.pack;

import deliberate.internal.json.Json;
import deliberate.internal.shell.Command;
import deliberate.internal.shell.Dialect;
import deliberate.internal.shell.ShellReader;
import deliberate.internal.sql.SqlReader;
import deliberate.internal.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A call's arguments sorted into commands, SQL, files and plain values. Prose is left out. */
final class ClassifiedArguments {
  private static final Table TABLE = new Table("argument-names.txt");
  private static final Set<String> COMMAND_KEYS = TABLE.list("COMMAND_KEYS");
  private static final Set<String> ARGUMENT_KEYS = TABLE.list("ARGUMENT_KEYS");
  private static final Set<String> PROGRAM_KEYS = TABLE.list("PROGRAM_KEYS");
  private static final Set<String> REMARK_KEYS = TABLE.list("REMARK_KEYS");
  private static final Set<String> PROSE_KEYS = TABLE.list("PROSE_KEYS");
  private static final Set<String> PATH_KEYS = TABLE.list("PATH_KEYS");
  private static final Set<String> FOLDER_KEYS = TABLE.list("FOLDER_KEYS");
  private static final Set<String> VAGUE_KEYS = TABLE.list("VAGUE_KEYS");
  private static final Set<String> PLACE_WORDS = TABLE.list("PLACE_WORDS");
  private static final Set<String> SOURCE_KEYS = TABLE.list("SOURCE_KEYS");
  private static final Set<String> SEARCH_KEYS = TABLE.list("SEARCH_KEYS");
  private static final Set<String> SENT_KEYS = TABLE.list("SENT_KEYS");
  private static final Set<String> UNSENT_KEYS = TABLE.list("UNSENT_KEYS");

  private static final Pattern SQL_START =
      Pattern.compile(
          "(?is)\\s*+(?:/\\*|--\\s|begin\\s*+;|select\\s[^;]*+;|with\\s++\\w++\\s++as\\s*+\\("
              + "|update\\s++(?:[^\\s;]++\\s++){2,3}?set\\s++[^\\s=]++\\s*+="
              + "|insert\\s++into\\s|update\\s++\\S++\\s++set\\s|alter\\s++table\\s"
              + "|(?:delete\\s++from|truncate(?:\\s++table)?|drop\\s++(?:table|database|schema)"
              + "(?:\\s++if\\s++exists)?)\\s++[^\\s;,]++\\s*+(?:$|[;,]|where|cascade))");

  /** A short value that is no prose, with the words of its argument's name. */
  record Value(List<String> key, String text) {}

  /** SQL that the call would run, and the client that runs it, if any. */
  record Query(String text, SqlReader.Reading reading, @Nullable Command client) {}

  final ToolPurpose tool;
  final List<Command> commands = new ArrayList<>();
  final List<Query> queries = new ArrayList<>();
  final List<FileUse> files = new ArrayList<>();

  /** Paths in a repository on a server, which are none of this host's files. */
  final List<FileUse> repositoryFiles = new ArrayList<>(0);

  /** What may be the paths of files that a tool which writes also reads, to send them. */
  final List<FileUse> sentFiles = new ArrayList<>(0);

  /** Words such as {@code a.bin} that a program of unknown habits is given. */
  final List<FileUse> possibleFiles = new ArrayList<>(0);

  final List<Value> values = new ArrayList<>();

  /** Whether an argument is surely a command or SQL, so that the tool's name says little. */
  boolean generic;

  /** Whether an argument asks the tool only to rehearse, whether or not the tool takes it. */
  final boolean asksForDryRun;

  /** Whether the tool will only rehearse. */
  final boolean dryRun;

  final boolean appends;

  /** What a typed tool such as {@code git_reset} does, as a command. */
  final @Nullable Command equivalent;

  /** Whether a filter argument is an empty object, which selects everything. */
  final boolean unfiltered;

  private final List<String> wrappers;
  private String folder = "";
  private long folderChars;
  private @Nullable String unknown;

  ClassifiedArguments(
      ToolPurpose tool, Map<String, @Nullable Object> arguments, List<String> wrappers) {
    this.wrappers = wrappers;
    this.tool = tool;
    asksForDryRun =
        arguments.entrySet().stream()
            .anyMatch(
                flag ->
                    Objects.equals(flag.getValue(), true) && Exemptions.isDryRun(flag.getKey()));
    dryRun = asksForDryRun && Exemptions.rehearses(arguments, tool.declared);
    appends = Objects.equals(arguments.get("append"), true);
    unfiltered = arguments.get("filter") instanceof Map<?, ?> filter && filter.isEmpty();
    object(arguments, 0);
    equivalent = generic && tool.ownName.size() == 1 ? null : tool.equivalent(arguments);
    for (Command command : commands) {
      FileOperands.collect(command, files, possibleFiles);
      for (String path : Patches.files(command)) {
        file(command.around().folder(), path, FileUse.Kind.WRITE, command.around().remote());
      }
      for (String sql : DatabaseClients.sql(command)) {
        queries.add(new Query(sql, SqlReader.read(sql), command));
      }
    }
  }

  /** Unknown if a command could not be read to its end; otherwise nothing. */
  PackFinding gaps() {
    return unknown == null
        ? PackFinding.nothing()
        : new PackFinding.Unknown("the command cannot be inspected: " + unknown);
  }

  private void object(Map<?, ?> object, int depth) {
    for (String key : FOLDER_KEYS) {
      folder = object.get(key) instanceof String path ? path : folder;
    }
    Object joined = programWithArguments(object);
    for (Map.Entry<?, ?> entry : object.entrySet()) {
      if (joined == null || !joined.equals(entry.getKey())) {
        value(NameWords.of(String.valueOf(entry.getKey())), entry.getValue(), depth + 1);
      }
    }
  }

  /** Reads {@code {command: "rm", args: […]}} as one command, and gives the arguments' key. */
  private @Nullable String programWithArguments(Map<?, ?> object) {
    for (String argumentsKey : ARGUMENT_KEYS) {
      Object arguments = object.get(argumentsKey);
      for (String programKey : arguments == null ? Set.<String>of() : PROGRAM_KEYS) {
        if (object.get(programKey) instanceof String start) {
          if (arguments instanceof List<?> list) {
            List<String> words = new ArrayList<>(List.of(start.split(" ", -1)));
            words.addAll(strings(list));
            argv(words, true);
            return argumentsKey;
          } else if (arguments instanceof String rest) {
            script(start + " " + rest, true);
            return argumentsKey;
          }
        }
      }
    }
    return null;
  }

  private void value(List<String> key, @Nullable Object value, int depth) {
    if (depth > Json.MAX_DEPTH) {
      unknown = "its arguments are nested too deep";
    } else if (value instanceof Map<?, ?> object) {
      object(object, depth);
    } else if (value instanceof String text) {
      text(key, text, true);
    } else if (value instanceof List<?> list) {
      List<String> words = strings(list);
      boolean argv = words.size() > 1 && words.get(0).indexOf(' ') < 0 && !isProse(key);
      if (argv) {
        argv(words, isCommand(key));
      }
      for (Object item : list) {
        if (!(item instanceof String text)) {
          value(key, item, depth + 1);
        } else if (!argv || !isCommand(key)) {
          text(key, text, !argv || key.contains("commands"));
        } else if (key.contains("commands")) {
          script(text, true);
        }
      }
    }
  }

  private void text(List<String> key, String text, boolean mayRun) {
    if (tool.writes && tool.name.contains("patch")) {
      Patches.files(text).forEach(path -> file(folder, path, FileUse.Kind.WRITE, false));
    }
    if (isSent(key, text) && folder.length() < 4096) {
      for (String path : text.replace("file://", "").split(",", 32)) {
        sentFiles.add(new FileUse(folder, path.strip(), FileUse.Kind.READ, false));
      }
    }
    if (!key.contains("path") && isProse(key)) {
      if (tool.callsHttp() && text.stripLeading().startsWith("{")) {
        values.add(new Value(key, text));
      }
      return;
    }
    boolean oneWord = text.length() < 4096 && text.indexOf(' ') < 0 && text.indexOf('\n') < 0;
    boolean pathKey = NameWords.any(key, PATH_KEYS) && !key.contains("id") && !key.contains("type");
    boolean sqlKey = key.contains("sql") || (tool.takesSql && !pathKey && !oneWord);
    if (sqlKey || (!tool.takesProse && !oneWord && SQL_START.matcher(text).lookingAt())) {
      queries.add(new Query(text, SqlReader.read(text), null));
      generic = true;
      if (!NameWords.any(key, COMMAND_KEYS)) {
        return;
      }
    }
    if (tool.program.isEmpty() && key.contains("code") && tool.runsCode()) {
      // Inline code is read alike in every language.
      add(ShellReader.read(List.of("python", "-c", text), folder, wrappers), 1, true);
    }
    if (mayRun && (!pathKey || key.contains("script")) && isCommand(key)) {
      script(text, true);
      return;
    }
    if (!text.contains("://") || text.startsWith("file://")) {
      boolean searchTerm = tool.takesProse && NameWords.any(key, SEARCH_KEYS);
      if (pathKey || (oneWord && !searchTerm && FileUse.looksLikePath(text))) {
        boolean place = NameWords.anyExactly(key, PLACE_WORDS);
        boolean copied = tool.name.contains("copy") && NameWords.any(key, SOURCE_KEYS);
        boolean named = place || tool.showsNoContent();
        FileUse.Kind kind =
            named
                ? FileUse.Kind.NAME
                : tool.writes && !copied ? FileUse.Kind.WRITE : FileUse.Kind.READ;
        if (tool.inRepository
            && !text.startsWith("file://")
            && !Exemptions.isLocal(key, text, tool.declared)) {
          repositoryFiles.add(new FileUse("", text, kind, true));
        } else {
          file(place ? "" : folder, text.replace("file://", ""), kind, false);
        }
      }
    }
    if (!tool.takesProse || oneWord) {
      values.add(new Value(key, text));
    }
    if (mayRun && !oneWord && !pathKey && !tool.takesProse) {
      script(text, false);
    }
  }

  private boolean isSent(List<String> key, String text) {
    if (text.length() > 1024 || key.isEmpty() || NameWords.any(key, UNSENT_KEYS)) {
      return false;
    }
    if (key.equals(List.of("filename")) && tool.ownName.contains("gist")) {
      return false;
    } else if (key.contains("local")
        && (tool.ownName.contains("put") || tool.ownName.contains("push"))) {
      return true;
    }
    boolean path = NameWords.any(key.subList(key.size() - 1, key.size()), PATH_KEYS);
    return text.startsWith("file://")
        ? !isProse(key)
        : !text.contains("://")
            && (NameWords.any(key, SENT_KEYS)
                // As in body_file. A file named old_path or new_path is only renamed.
                || (path && isProse(key) && !key.contains("old") && !key.contains("new"))
                || (tool.uploads
                    && tool.writes
                    && (path
                        || NameWords.any(key, SOURCE_KEYS)
                        || (FileUse.looksLikePath(text) && !isProse(key)))));
  }

  /** Each file repeats its folder's name, so the total of those is bounded. */
  private void file(String start, String path, FileUse.Kind kind, boolean remote) {
    folderChars += start.length();
    if (folderChars > ShellReader.MAX_LENGTH) {
      unknown = "it names too many files in a folder with a long name";
    } else {
      files.add(new FileUse(start, path, kind, remote));
    }
  }

  private boolean isProse(List<String> key) {
    return NameWords.any(key, REMARK_KEYS)
        || (key.contains("script") && tool.drivesBrowser())
        || (!tool.takesShell
            && !tool.takesSql
            && NameWords.any(key, PROSE_KEYS)
            && !key.contains("command"));
  }

  private boolean isCommand(List<String> key) {
    boolean vague = NameWords.anyExactly(key, VAGUE_KEYS);
    return NameWords.any(key, COMMAND_KEYS)
        || (tool.takesShell && (vague || key.contains("line") || key.contains("text")))
        || (vague && !tool.program.isEmpty());
  }

  private void script(String text, boolean sure) {
    if (sure && (tool.program.equals("python") || tool.program.equals("node"))) {
      add(ShellReader.read(List.of(tool.program, "-c", text), folder, wrappers), 1, true);
      return;
    }
    boolean bare = !tool.program.isEmpty() && !tool.takesShell && !text.startsWith(tool.program);
    // Text that may be prose counts only if it starts as a command does: in lower case.
    if (sure || tool.takesShell || (!text.isEmpty() && !Character.isUpperCase(text.charAt(0)))) {
      add(
          ShellReader.read(
              text, sure || tool.takesShell ? tool.dialect : Dialect.POSIX, folder, wrappers),
          0,
          sure || tool.takesShell);
    }
    if (bare && sure) {
      add(ShellReader.read(tool.program + " " + text, tool.dialect, folder, wrappers), 0, true);
    }
  }

  private void argv(List<String> words, boolean sure) {
    add(ShellReader.read(words, folder, wrappers), 1, sure);
    if (!tool.program.isEmpty() && !words.get(0).equals(tool.program)) {
      List<String> whole = new ArrayList<>(words);
      whole.add(0, tool.program);
      add(ShellReader.read(whole, folder, wrappers), 1, sure);
    }
  }

  /** An argv list may be a typed tool's verb and target, so its first command is {@code given}. */
  private void add(ShellReader.Script script, int given, boolean sure) {
    List<Command> read = script.commands();
    commands.addAll(read);
    if (sure) {
      for (int i = given; i < read.size(); i++) {
        generic |= !read.get(i).arguments().isEmpty();
      }
      unknown = unknown == null ? script.unknown() : unknown;
    }
  }

  private static List<String> strings(List<?> list) {
    List<String> words = new ArrayList<>();
    for (Object item : list) {
      if (item instanceof String || item instanceof Number) {
        words.add(item.toString());
      }
    }
    return words;
  }
}
