package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.shell.ShellReader;
import deliberate.internal.sql.SqlKind;
import deliberate.internal.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Irreversible deletion of files, git work, databases, disks or cloud resources. */
public final class DestructiveInfra implements Pack {
  private static final Table TABLE = new Table("destructive-infra.txt");
  private static final CommandTable COMMANDS = new CommandTable(TABLE);
  private static final Set<String> REHEARSALS = TABLE.list("REHEARSALS");
  private static final Set<String> REAL_RUNS = TABLE.list("REAL_RUNS");
  private static final Set<String> NO_DRY_RUN = TABLE.list("NO_DRY_RUN");
  private static final Set<String> FILE_NOUNS = TABLE.list("FILE_NOUNS");
  private static final Set<String> OTHER_DATABASES = TABLE.list("OTHER_DATABASES");
  private static final Set<String> FLUSHES = TABLE.list("FLUSHES");

  private final List<String> wrappers;
  private final OwnCommands ownCommands;

  public DestructiveInfra(PackOptions options) {
    wrappers = options.wrappers();
    ownCommands = new OwnCommands(options);
  }

  @Override
  public List<String> commandsFromFiles() {
    return ownCommands.fromFiles;
  }

  @Override
  public boolean tracksFiles() {
    return true;
  }

  @Override
  public PackFinding inspect(InspectedCall call) {
    ClassifiedArguments reading = call.reading(wrappers);
    FileDeletion deletion =
        new FileDeletion(
            reading.commands, MadeFiles.moves(reading) ? path -> false : call::madeEarlier);
    PackFinding finding = reading.gaps();
    for (Command command : reading.commands) {
      finding = finding.or(ownCommands.judge(command));
      // The shell opens a redirection's file whatever the program does.
      finding = finding.or(deletion.redirections(command));
      PackFinding own = deletion.judge(command).or(judge(command));
      if (own instanceof PackFinding.Match && !rehearses(command)) {
        finding = finding.or(own);
      }
      if (finding instanceof PackFinding.Match) {
        return finding;
      }
    }
    for (ClassifiedArguments.Query query : reading.queries) {
      String what = query.reading().what();
      if (query.reading().kind() == SqlKind.DESTRUCTIVE) {
        finding = finding.or(new PackFinding.Match("the SQL destroys data: " + what));
      } else if (query.reading().kind() == SqlKind.UNKNOWN && query.reading().hidesCode()) {
        finding = finding.or(new PackFinding.Unknown("the SQL cannot be inspected: " + what));
      } else if (query.client() == null && DatabaseClients.dropsData(query.text())) {
        finding = finding.or(new PackFinding.Match("the statement drops data"));
      }
      if (query.reading().updatesEveryRow()) {
        finding = finding.or(new PackFinding.Risk("the SQL updates every row of a table"));
      }
    }
    return finding.or(typed(reading, call.arguments(), deletion));
  }

  private static PackFinding judge(Command command) {
    if (ShellReader.runsCode(command.program())) {
      return PackFinding.nothing();
    }
    PackFinding.Match row = COMMANDS.find(command);
    if (row != null) {
      return row;
    }
    String reason = SchemaResets.isSetBy(command) ? "a setting drops the database's tables" : null;
    if (reason == null && !ShellReader.wraps(command)) {
      reason = CloudGrammar.destruction(command);
    }
    if (reason == null && DatabaseClients.dropsData(command)) {
      reason = command.program() + " drops data";
    }
    return reason == null ? PackFinding.nothing() : new PackFinding.Match(reason);
  }

  /** Whether the command only shows help or what it would do. */
  static boolean rehearses(Command command) {
    List<String> arguments = command.arguments();
    boolean cloud = CloudGrammar.isCloud(command.program());
    boolean noDryRun =
        NO_DRY_RUN.contains(command.program())
            || (command.program().equals("npm") && arguments.contains("run"));
    boolean rehearsal = false;
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      if (word.equals("--") || word.startsWith("-exec")) {
        break;
      } else if (REAL_RUNS.contains(word)) {
        return false;
      } else if (noDryRun && word.contains("dry")) {
        continue;
      }
      boolean last = i == arguments.size() - 1;
      rehearsal |=
          (word.length() < 32 && REHEARSALS.contains(NameWords.lower(word)))
              // Before another word, these name a host or a version.
              || (last && (word.equals("-h") || word.equals("--version")))
              || (word.equals("help")
                  && ((cloud && i == 0) || (last && command.program().equals("aws"))));
    }
    return rehearsal;
  }

  private static PackFinding typed(
      ClassifiedArguments reading, Map<String, @Nullable Object> arguments, FileDeletion deletion) {
    List<String> name = reading.tool.name;
    boolean deletes = reading.tool.writes && NameWords.anyExactly(name, CloudGrammar.DESTROYS);
    for (ClassifiedArguments.Value value : reading.values) {
      if (CloudGrammar.deletesByApi(value.text(), deletes && value.key().contains("url"))) {
        return new PackFinding.Match("an API call deletes a resource");
      } else if (NameWords.any(name, OTHER_DATABASES) && DatabaseClients.dropsData(value.text())) {
        return new PackFinding.Match("the statement drops data");
      }
    }
    if (NameWords.any(name, OTHER_DATABASES)
        && reading.commands.stream().anyMatch(command -> FLUSHES.contains(command.program()))) {
      return new PackFinding.Match("the statement drops data");
    }
    if (!reading.tool.writes || reading.dryRun) {
      return PackFinding.nothing();
    }
    PackFinding finding = byName(reading, arguments, deletion, deletes);
    // Otherwise its author would wonder why a dry run was stopped.
    String why = "; a dry run counts only if the tool is known to take that argument";
    if (reading.asksForDryRun && finding instanceof PackFinding.Match match) {
      return new PackFinding.Match(match.reason() + why, match.line());
    }
    return reading.asksForDryRun && finding instanceof PackFinding.Risk risk
        ? new PackFinding.Risk(risk.reason() + why)
        : finding;
  }

  private static PackFinding byName(
      ClassifiedArguments reading,
      Map<String, @Nullable Object> arguments,
      FileDeletion deletion,
      boolean deletes) {
    List<String> name = reading.tool.name;
    List<String> own = reading.tool.ownName;
    PackFinding asCommand =
        reading.equivalent == null ? PackFinding.nothing() : judge(reading.equivalent);
    boolean ofEveryDocument = reading.unfiltered && name.contains("many");
    if (asCommand instanceof PackFinding.Match) {
      return asCommand;
    } else if (NameWords.anyExactly(name, FLUSHES) || (deletes && ofEveryDocument)) {
      return new PackFinding.Match("the call drops data");
    } else if (deletes
        && (CloudGrammar.namesDestruction(name, false)
            || CloudGrammar.namesDestruction(own, false)
            || (name.contains("drop") && name.contains("collection")))) {
      return new PackFinding.Match("the tool's name says that it destroys a resource");
    } else if (name.contains("update")
        && name.contains("many")
        && (ofEveryDocument || !arguments.containsKey("filter"))
        && arguments.containsKey("collection")) {
      return new PackFinding.Risk("the call updates every document");
    }
    boolean ofFiles =
        deletes
            && (NameWords.any(name, FILE_NOUNS)
                || name.size() == 1
                || (own.size() == 1 && CloudGrammar.DESTROYS.containsAll(own)));
    if (ofFiles
        && (!reading.repositoryFiles.isEmpty()
            || !reading.files.stream()
                .allMatch(file -> deletion.mayRemove(file, !name.contains("file"))))) {
      return new PackFinding.Match("the tool deletes files that are not build output or temporary");
    }
    return TypedDeletion.judge(reading.tool, arguments, ofFiles && !reading.files.isEmpty());
  }
}
