package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.table.Table;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a read of Kubernetes Secrets, or of a database's own secrets, through a generic tool. */
final class StoredSecrets {
  private static final Table TABLE = new Table("stored-secrets.txt");
  private static final Set<String> TABLES = TABLE.list("TABLES");
  private static final Set<String> MIXED_TABLES = TABLE.list("MIXED_TABLES");
  private static final Set<String> COLUMNS = TABLE.list("COLUMNS");
  private static final Set<String> STATEMENT_KEYS = TABLE.list("STATEMENT_KEYS");
  private static final Set<String> TABLE_KEYS = TABLE.list("TABLE_KEYS");
  private static final Set<String> KIND_KEYS = TABLE.list("KIND_KEYS");
  private static final Set<String> SHOWS = TABLE.list("SHOWS");
  private static final Set<String> NAMES_ONLY = TABLE.list("NAMES_ONLY");
  private static final Pattern NOT_NAMES =
      Pattern.compile("--[^\\n]*+|'[^']*+'|\\(\\s*+\\*\\s*+\\)|[\"`\\[\\]]");
  private static final Pattern WORD = Pattern.compile("[\\w.$]++|[*,]");
  private static final Set<String> BEFORE_A_TABLE = Set.of("from", "join", "table", "copy", ",");
  private static final Pattern SECRET_KIND = Pattern.compile("(?i)(?:v1/)?secrets?(?:\\.v1|/.++)?");
  private static final Pattern SECRETS_ROUTE =
      Pattern.compile("/api/v1/(?:namespaces/[^/]++/)?secrets(?:$|[/?])");

  private StoredSecrets() {}

  static PackFinding judge(ClassifiedArguments reading) {
    boolean shows = NameWords.anyExactly(reading.tool.name, SHOWS);
    boolean table = reading.queries.stream().anyMatch(query -> selectsSecrets(query.text()));
    boolean secret = shows && asksForSecrets(reading);
    for (ClassifiedArguments.Value value : reading.values) {
      String text = value.text();
      table |=
          (NameWords.any(value.key(), STATEMENT_KEYS) && selectsSecrets(text))
              || (shows && NameWords.any(value.key(), TABLE_KEYS) && isIn(TABLES, text));
      secret |= (shows || reading.tool.callsHttp()) && isRoute(text);
    }
    for (Command command : reading.commands) {
      secret |=
          (CloudGrammar.isHttpClient(command.program()) || command.has("--raw"))
              && command.arguments().stream().anyMatch(StoredSecrets::isRoute);
    }
    if (table) {
      return new PackFinding.Match("the call reads a database's own secrets");
    }
    return secret
        ? new PackFinding.Match("the call reads Kubernetes Secrets")
        : PackFinding.nothing();
  }

  private static boolean isRoute(String text) {
    return text.contains("/secrets") && SECRETS_ROUTE.matcher(text).find();
  }

  /**
   * Like kubectl itself, a tool that is named for it lists only names unless it is asked for more.
   */
  private static boolean asksForSecrets(ClassifiedArguments reading) {
    boolean secret = false;
    boolean whole = !reading.tool.program.equals("kubectl");
    for (ClassifiedArguments.Value value : reading.values) {
      List<String> key = value.key();
      secret |=
          !key.isEmpty()
              && KIND_KEYS.containsAll(key)
              && SECRET_KIND.matcher(value.text()).matches();
      whole |=
          key.equals(List.of("name"))
              || (key.contains("output") && !NAMES_ONLY.contains(value.text()));
    }
    return secret && whole;
  }

  private static boolean selectsSecrets(String sql) {
    String names =
        NOT_NAMES
            .matcher(NameWords.lower(sql))
            .replaceAll(found -> found.end() - found.start() == 1 ? "" : " ");
    boolean reads = false;
    boolean secret = false;
    boolean mixed = false;
    boolean column = false;
    String before = "";
    for (Matcher words = WORD.matcher(names); words.find(); before = words.group()) {
      String word = words.group();
      boolean whole = word.equals("copy") || (before.isEmpty() && word.equals("table"));
      reads |= whole || word.equals("select");
      column |= whole || word.equals("*") || isIn(COLUMNS, word);
      secret |= BEFORE_A_TABLE.contains(before) && isIn(TABLES, word);
      mixed |= BEFORE_A_TABLE.contains(before) && isIn(MIXED_TABLES, word);
    }
    return reads && (secret || (mixed && column));
  }

  /** Whether the name is listed, with or without what qualifies it. */
  private static boolean isIn(Set<String> names, String name) {
    int last = name.lastIndexOf('.');
    return names.contains(name.substring(last + 1))
        || names.contains(name.substring(name.lastIndexOf('.', last - 1) + 1));
  }
}
