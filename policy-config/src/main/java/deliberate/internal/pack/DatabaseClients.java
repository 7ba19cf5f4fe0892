package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the statements that a command gives to a database. */
final class DatabaseClients {
  private static final Table TABLE = new Table("database-clients.txt");
  private static final Table.Rows<String[]> SQL_OPTIONS =
      TABLE.oneRowEach(line -> line.options("@"));
  private static final Set<String> OTHER_CLIENTS = TABLE.list("OTHER_CLIENTS");
  private static final Pattern CLIENT_LINE = Pattern.compile("(?m)^[\\\\.][a-z].*+");
  private static final Pattern DROPS_DATA =
      Pattern.compile(
          "(?im)\\.(?:dropDatabase|drop)\\s*+\\(|\\.(?:deleteMany|remove)\\s*+\\(\\s*+(?:\\{\\s*+\\}"
              + "\\s*+)?[,)]|^[ \\t]*+flush(?:all|db)\\b|^[ \\t]*+drop database\\b"
              + "|match ?\\(\\w++\\) ?detach delete"
              + "|Command\\s*+\\(\\s*+\\{\\s*+[\"']?(?:dropDatabase|drop)\\b");
  private static final Pattern CHANGES_DATA =
      Pattern.compile(
          "(?i)\\.(?:insert|update|delete|remove|replace|drop|create|bulkWrite)"
              + "|^(?:[hm]?set|setex|del|unlink|[lr]push|[sz]add|incr|expire|flush\\w++)$");

  private DatabaseClients() {}

  static boolean isClient(String program) {
    return OTHER_CLIENTS.contains(program)
        || (SQL_OPTIONS.first(program) != null && !CloudGrammar.isCloud(program));
  }

  static List<String> sql(Command command) {
    String[] options = SQL_OPTIONS.first(command.program());
    if (options == null) {
      return List.of();
    }
    List<String> texts = new ArrayList<>();
    for (String text :
        List.of(options).contains("@") ? command.operands() : command.values(options)) {
      if (text.indexOf(' ') > 0 || text.indexOf('\n') >= 0) {
        texts.add(text);
      }
    }
    if (command.around().input() != null) {
      texts.add(command.around().input());
    }
    // A client's own lines, such as \c or .mode, end with the line and not with a semicolon.
    texts.replaceAll(text -> CLIENT_LINE.matcher(text).replaceAll("SELECT;"));
    return texts;
  }

  /** Whether a command to MongoDB, Redis or Neo4j drops data wholesale. */
  static boolean dropsData(Command command) {
    return says(command, DROPS_DATA);
  }

  static boolean dropsData(String statement) {
    return DROPS_DATA.matcher(statement).find();
  }

  static boolean changesData(Command command) {
    return says(command, CHANGES_DATA);
  }

  private static boolean says(Command command, Pattern statement) {
    String input = command.around().input();
    return OTHER_CLIENTS.contains(command.program())
        && ((input != null && statement.matcher(input).find())
            || command.arguments().stream().anyMatch(word -> statement.matcher(word).find()));
  }
}
