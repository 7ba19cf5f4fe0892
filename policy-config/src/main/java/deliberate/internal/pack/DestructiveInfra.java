package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.shell.ShellReader;
import deliberate.internal.sql.SqlKind;
import deliberate.internal.table.Table;
import java.util.List;
import java.util.Set;

/** Irreversible deletion of files, git work, databases, disks or cloud resources. */
public final class DestructiveInfra implements Pack {
  private static final Table TABLE = new Table("destructive-infra.txt");
  private static final CommandTable COMMANDS = new CommandTable(TABLE);
  private static final Set<String> REHEARSALS = TABLE.list("REHEARSALS");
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
  public PackFinding inspect(InspectedCall call) {
    ClassifiedArguments reading = call.reading(wrappers);
    FileDeletion deletion = new FileDeletion(reading.commands);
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
    }
    return finding.or(typed(reading, deletion));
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
    boolean rehearsal = false;
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      if (word.equals("--") || word.startsWith("-exec")) {
        break;
      } else if (word.equals("--no-dry-run") || word.equals("--dry-run=none")) {
        return false;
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

  private static PackFinding typed(ClassifiedArguments reading, FileDeletion deletion) {
    List<String> name = reading.tool.name;
    boolean deletes = reading.tool.writes && NameWords.anyExactly(name, CloudGrammar.DESTROYS);
    for (ClassifiedArguments.Value value : reading.values) {
      if (CloudGrammar.deletesByApi(value.text(), deletes && value.key().contains("url"))) {
        return new PackFinding.Match("an API call deletes a resource");
      } else if (NameWords.any(name, OTHER_DATABASES) && DatabaseClients.dropsData(value.text())) {
        return new PackFinding.Match("the statement drops data");
      }
    }
    if (!reading.tool.writes || reading.dryRun) {
      return PackFinding.nothing();
    }
    PackFinding asCommand =
        reading.equivalent == null ? PackFinding.nothing() : judge(reading.equivalent);
    if (asCommand instanceof PackFinding.Match) {
      return asCommand;
    } else if (NameWords.anyExactly(name, FLUSHES)
        || (deletes && reading.unfiltered && name.contains("many"))) {
      return new PackFinding.Match("the call drops data");
    } else if (!deletes) {
      return PackFinding.nothing();
    }
    if (CloudGrammar.namesDestruction(name, false)
        || (name.contains("drop") && name.contains("collection"))) {
      return new PackFinding.Match("the tool's name says that it destroys a resource");
    }
    // A file known only by an id lives in a service that has its own bin.
    boolean files = NameWords.any(name, FILE_NOUNS) || name.size() == 1;
    return files && !reading.files.stream().allMatch(deletion::isDisposable)
        ? new PackFinding.Match("the tool deletes files that are not build output or temporary")
        : PackFinding.nothing();
  }
}
