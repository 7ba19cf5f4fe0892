package deliberate.internal.shell;

import deliberate.internal.table.Table;
import java.util.Set;
import java.util.regex.Pattern;

/** Knows the calls by which ORMs and clients drop or empty a whole table or resource. */
final class OrmResets {
  private static final Table TABLE = new Table("orm-resets.txt");
  private static final Set<String> ALWAYS = TABLE.list("ALWAYS");
  private static final Set<String> ON_A_MODEL = TABLE.list("ON_A_MODEL");
  private static final Set<String> UNLESS_FILTERED = TABLE.list("UNLESS_FILTERED");
  private static final Set<String> SELECTS_ALL = TABLE.list("SELECTS_ALL");
  private static final Set<String> BY_OPTION = TABLE.list("BY_OPTION");
  private static final Set<String> ON_A_TABLE = TABLE.list("ON_A_TABLE");
  private static final Pattern NO_WHERE =
      Pattern.compile("\\([\\w.'\"]++\\)(?!\\s*+\\.where|(?s:.){0,200}?commit\\()");
  private static final Pattern OWNER =
      Pattern.compile(
          "(?:^|\\.)(?:[A-Z]\\w*+|connection|all|unscoped|objects|query|__table__)\\.\\w++$");
  private static final Pattern NO_FILTER =
      Pattern.compile("\\(\\s*+(?:\\{\\s*+(?:where: ?\\{\\s*+}\\s*+)?}\\s*+)?\\)");
  private static final Pattern THEN_DELETES =
      Pattern.compile(
          "\\([^()]{0,80}+\\)(?:\\.|->)(?:delete|del|forceDelete|truncate)\\((?:synchronize_session=[^()]{1,9})?\\)(?!\\.where)");
  private static final Pattern RESETTING_OPTION =
      Pattern.compile("\\((?:true|[^()]{0,80}?(?:(?:force|truncate): ?true|where: ?\\{\\s*+}))");

  private OrmResets() {}

  /** Whether the dotted name that ends at {@code end} is such a call. */
  static boolean isAt(String code, String name, int end) {
    String method = name.substring(name.lastIndexOf('.') + 1);
    boolean called =
        name.contains(".")
            || code.startsWith("(", end)
            || code.startsWith("&:", end - name.length() - 2);
    return (ALWAYS.contains(method) && called)
        || (ON_A_TABLE.contains(name) && follows(NO_WHERE, code, end))
        || (ON_A_MODEL.contains(method) && OWNER.matcher(name).find() && !name.startsWith("File"))
        || (UNLESS_FILTERED.contains(method) && follows(NO_FILTER, code, end))
        || (SELECTS_ALL.contains(method) && follows(THEN_DELETES, code, end))
        || (BY_OPTION.contains(method) && follows(RESETTING_OPTION, code, end))
        || name.endsWith(".query.delete")
        || name.endsWith("Schema.drop");
  }

  private static boolean follows(Pattern pattern, String code, int at) {
    return pattern.matcher(code).region(at, code.length()).lookingAt();
  }
}
