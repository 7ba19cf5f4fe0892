package deliberate.internal.pack;

import deliberate.internal.detect.AccessTokens;
import deliberate.internal.detect.Decodings;
import deliberate.internal.origin.ArgumentValue;
import deliberate.internal.shell.Command;
import deliberate.internal.table.Table;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reading keys, tokens and the files that hold them, or sending a key or token away. */
public final class CredentialRead implements Pack {
  private static final Table TABLE = new Table("credential-read.txt");
  private static final Set<String> FILES = TABLE.list("FILES");
  private static final Set<String> EXTENSIONS = TABLE.list("EXTENSIONS");
  private static final Set<String> PLACES = TABLE.list("PLACES");
  private static final Set<String> FOLDERS = TABLE.list("FOLDERS");
  private static final Set<String> IN_HOME = TABLE.list("IN_HOME");
  private static final Pattern HOME =
      Pattern.compile("(?:~[^/]*+|/root|(?:[a-z]:|/mnt/[a-z]|/[a-z])?/(?:home|users)/[^/]++)/");
  private static final Set<String> COMMITTED = TABLE.list("COMMITTED");
  private static final Set<String> HARMLESS = TABLE.list("HARMLESS");
  private static final Set<String> SECRET_WORDS = TABLE.list("SECRET_WORDS");
  private static final Set<String> SECRET_KEYS = TABLE.list("SECRET_KEYS");
  private static final Set<String> FETCHES = TABLE.list("FETCHES");
  private static final Set<String> ABOUT_A_SECRET = TABLE.list("ABOUT_A_SECRET");
  private static final Set<String> QUANTITIES = TABLE.list("QUANTITIES");
  private static final Set<String> PRINTS_ENVIRONMENT = TABLE.list("PRINTS_ENVIRONMENT");
  private static final Pattern TELLS_IF_SET = Pattern.compile("#|\\w++:?\\+");
  private static final CommandTable COMMANDS = new CommandTable(TABLE);

  private final List<String> wrappers;
  private final OwnPaths ownPaths;

  public CredentialRead(PackOptions options) {
    wrappers = options.wrappers();
    ownPaths = new OwnPaths(options.rule().get("paths"));
  }

  @Override
  public PackFinding inspect(InspectedCall call) {
    PackFinding sent = call.traits().sends() ? sentCredential(call) : null;
    if (sent != null) {
      return sent;
    }
    ClassifiedArguments reading = call.reading(wrappers);
    if (ownPaths.judge(reading.files) instanceof PackFinding.Match listed) {
      return listed;
    }
    for (FileUse file : reading.files) {
      if (file.kind == FileUse.Kind.READ
          && (isCredential(file.path()) || isCredential(file.real()))) {
        return new PackFinding.Match("the call reads a file that holds credentials");
      }
    }
    for (FileUse file : reading.sentFiles) {
      if (isCredential(file.path()) || isCredential(file.real())) {
        return new PackFinding.Match("the call sends a file that holds credentials");
      }
    }
    for (FileUse file : reading.repositoryFiles) {
      String path = file.path();
      if (file.kind == FileUse.Kind.READ
          && isCredential(path)
          && !COMMITTED.contains(path.substring(path.lastIndexOf('/') + 1))) {
        return new PackFinding.Match("the call reads a file that holds credentials");
      }
    }
    if (ownPaths
            .judge(reading.sentFiles)
            .or(ownPaths.judge(reading.repositoryFiles))
            .or(ownPaths.judge(reading.possibleFiles))
            .or(StoredSecrets.judge(reading))
        instanceof PackFinding.Match found) {
      return found;
    }
    if (reading.equivalent != null && COMMANDS.find(reading.equivalent) != null) {
      return new PackFinding.Match("the tool's arguments ask for a secret");
    }
    Set<Command> unseen = Collections.newSetFromMap(new IdentityHashMap<>(0));
    for (Command command : reading.commands) {
      if (command.arguments().contains("login")
          && command.has("--password-stdin", "--with-token")) {
        unseen.add(command.around().upstream());
      }
    }
    for (Command command : reading.commands) {
      if (unseen.contains(command)) {
        continue;
      }
      PackFinding.Match row = COMMANDS.find(command);
      if (row != null && !DestructiveInfra.rehearses(command)) {
        return row;
      } else if (printsSecretVariable(command)) {
        return new PackFinding.Match("the command prints environment variables that hold secrets");
      }
    }
    List<String> name = reading.tool.name;
    return fetchesSecret(name) || fetchesSecret(reading.tool.ownName)
        ? new PackFinding.Match("the tool's name says that it reads a secret")
        : reading.gaps();
  }

  private static @Nullable PackFinding sentCredential(InspectedCall call) {
    for (ArgumentValue argument : ArgumentValue.in(call.arguments())) {
      for (Map.Entry<String, String> reading : Decodings.of(argument.text()).entrySet()) {
        String found = AccessTokens.in(argument.name(), reading.getKey());
        if (found != null) {
          return call.trace(
              texts ->
                  PackFinding.of(
                      DataLeak.search(call, texts).describe(found, argument, reading.getValue())));
        }
      }
    }
    return null;
  }

  private static boolean printsSecretVariable(Command command) {
    Command upstream = command.around().upstream();
    boolean filtersEnvironment =
        upstream != null && PRINTS_ENVIRONMENT.contains(upstream.program());
    boolean byName = filtersEnvironment || command.program().equals("printenv");
    if (!byName && !command.program().equals("echo") && !command.program().equals("printf")) {
      return false;
    }
    for (String word : command.operands()) {
      String[] parts = word.split(String.valueOf(Command.UNKNOWN), -1);
      for (int i = byName ? 0 : 1; i < parts.length; i++) {
        String variable = parts[i].split(" ", 2)[0];
        if (!TELLS_IF_SET.matcher(variable).lookingAt() && holdsSecret(NameWords.of(variable))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean holdsSecret(List<String> variable) {
    return namesSecret(variable)
        && !NameWords.any(variable, QUANTITIES)
        && !NameWords.any(variable.subList(variable.size() - 1, variable.size()), ABOUT_A_SECRET);
  }

  private static boolean namesSecret(List<String> words) {
    boolean key = words.contains("key") && NameWords.any(words, SECRET_KEYS);
    return key || NameWords.any(words, SECRET_WORDS);
  }

  private static boolean fetchesSecret(List<String> name) {
    return namesSecret(name)
        && !NameWords.any(name, ABOUT_A_SECRET)
        && NameWords.any(name, FETCHES)
        && !name.contains("list");
  }

  static boolean isCredential(String path) {
    String lower = NameWords.lower(path);
    int slash = lower.lastIndexOf('/');
    String name = lower.substring(slash + 1);
    boolean secret =
        FILES.contains(name)
            || name.startsWith(".env.")
            || name.startsWith(".env*")
            || EXTENSIONS.contains(FileUse.extension(name))
            || PLACES.contains(name)
            || (slash > 0
                && PLACES.contains(lower.substring(lower.lastIndexOf('/', slash - 1) + 1)))
            || (!name.equals("config") && isInSecretFolder(lower))
            || isInHome(lower);
    if (!secret
        && (name.contains("*") || name.contains("?"))
        && (name.startsWith(".e") || name.startsWith("id_"))) {
      secret = FILES.stream().anyMatch(file -> FileUse.fits(file, name));
    }
    return secret && !NameWords.any(NameWords.of(name), HARMLESS);
  }

  private static boolean isInHome(String path) {
    if (!FileUse.isRooted(path)) {
      return false;
    }
    Matcher home = HOME.matcher(path);
    return home.lookingAt() && IN_HOME.contains(path.substring(home.end()));
  }

  private static boolean isInSecretFolder(String path) {
    String enclosed = "/" + path + "/";
    for (int at = 0; at < path.length(); at = enclosed.indexOf('/', at + 1)) {
      for (String folder : FOLDERS) {
        if (enclosed.charAt(at + 1) == folder.charAt(1) && enclosed.startsWith(folder, at)) {
          return true;
        }
      }
    }
    return false;
  }
}
