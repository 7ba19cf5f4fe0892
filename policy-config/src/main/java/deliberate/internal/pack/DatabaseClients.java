package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the statements that a command gives to a database. */
final class DatabaseClients {
  /** Each client, and the options whose value it runs; {@code @} stands for its operands. */
  private static final Map<String, String> SQL_OPTIONS =
      Map.ofEntries(
          Map.entry("psql", "-c --command"),
          Map.entry("usql", "-c --command"),
          Map.entry("vsql", "-c"),
          Map.entry("ysqlsh", "-c --command"),
          Map.entry("pgcli", "-c"),
          Map.entry("mysql", "-e --execute --init-command"),
          Map.entry("mysqlsh", "-e --execute"),
          Map.entry("mycli", "-e --execute"),
          Map.entry("mariadb", "-e --execute --init-command"),
          Map.entry("cockroach", "-e --execute"),
          Map.entry("cqlsh", "-e --execute"),
          Map.entry("hive", "-e"),
          Map.entry("beeline", "-e"),
          Map.entry("spark-sql", "-e"),
          Map.entry("trino", "--execute"),
          Map.entry("presto", "--execute"),
          Map.entry("influx", "-execute"),
          Map.entry("sqlcmd", "-Q -q"),
          Map.entry("invoke-sqlcmd", "-Query"),
          Map.entry("snowsql", "-q --query"),
          Map.entry("snow", "-q --query"),
          Map.entry("clickhouse", "-q --query"),
          Map.entry("clickhouse-client", "-q --query"),
          Map.entry("aws", "--sql --query-string --statement"),
          Map.entry("gcloud", "--sql --ddl"),
          Map.entry("wrangler", "--command"),
          Map.entry("heroku", "-c --command"),
          Map.entry("sqlplus", "@"),
          Map.entry("sqlite", "@"),
          Map.entry("sqlite3", "@"),
          Map.entry("duckdb", "@"),
          Map.entry("db2", "@"),
          Map.entry("turso", "@"),
          Map.entry("wp", "@"),
          Map.entry("bq", "@"));

  private static final Set<String> OTHER_CLIENTS =
      NameWords.set("mongo mongosh redis-cli valkey-cli keydb-cli cypher-shell");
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
        || (SQL_OPTIONS.containsKey(program) && !CloudGrammar.isCloud(program));
  }

  static List<String> sql(Command command) {
    String options = SQL_OPTIONS.get(command.program());
    if (options == null) {
      return List.of();
    }
    List<String> texts = new ArrayList<>();
    for (String text :
        options.equals("@") ? command.operands() : command.values(options.split(" "))) {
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
