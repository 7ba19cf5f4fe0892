package deliberate.internal.cli.policy;

import static deliberate.internal.pack.NameWords.any;
import static deliberate.internal.pack.NameWords.anyExactly;

import deliberate.internal.table.Table;
import deliberate.internal.tool.ToolTraits;
import deliberate.internal.tool.ToolTraits.Kind;
import deliberate.internal.tool.ToolTraits.Label;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Guesses a tool's facts from its name, its MCP annotations and its recorded calls. */
final class ToolGuess {
  private static final Table TABLE = new Table("tool-guesses.txt");
  private static final Set<String> READS = TABLE.list("READS");
  private static final Set<String> READS_OR_NOUNS = TABLE.list("READS_OR_NOUNS");
  private static final Set<String> CHANGES = TABLE.list("CHANGES");
  private static final Set<String> PARTICLES = TABLE.list("PARTICLES");
  private static final Set<String> DESTROYS = TABLE.list("DESTROYS");
  private static final Set<String> FINAL = TABLE.list("FINAL");
  private static final Set<String> SENDS = TABLE.list("SENDS");
  private static final Set<String> WEB = TABLE.list("WEB");
  private static final Set<String> WEB_IF_FETCHED = TABLE.list("WEB_IF_FETCHED");
  private static final Set<String> SHELLS = TABLE.list("SHELLS");
  private static final Set<String> SQL = TABLE.list("SQL");
  private static final Set<String> PRIVATE = TABLE.list("PRIVATE");
  private static final Set<String> UNTRUSTED = TABLE.list("UNTRUSTED");
  static final Set<String> WEB_ARGUMENTS = TABLE.list("WEB_ARGUMENTS");
  static final Set<String> AMOUNTS = TABLE.list("AMOUNTS");
  static final Set<String> PROSE_ARGUMENTS = TABLE.list("PROSE_ARGUMENTS");

  private ToolGuess() {}

  static ToolTraits of(SeenTool tool) {
    List<String> words = tool.words;
    Kind kind = kind(tool);
    boolean reads = kind == Kind.READ;
    boolean shell = anyExactly(words, SHELLS);
    boolean web =
        tool.takesUrl
            || any(words, WEB)
            || words.equals(List.of("fetch"))
            || (words.contains("fetch") && any(words, WEB_IF_FETCHED));
    boolean openWorld = web || tool.mcp.claims("openWorldHint");
    Set<Label> returns = EnumSet.noneOf(Label.class);
    boolean namesPrivateData = (reads && any(words, PRIVATE)) || takesSql(words) || shell;
    if (!web && (namesPrivateData || !tool.returned.isEmpty())) {
      returns.add(Label.PRIVATE);
    }
    if (openWorld || (reads && any(words, UNTRUSTED))) {
      returns.add(Label.UNTRUSTED);
    }
    return new ToolTraits(
        kind,
        kind == Kind.DESTRUCTIVE || (!reads && anyExactly(words, FINAL)),
        returns,
        openWorld || shell || (kind == Kind.WRITE && any(words, SENDS)),
        ToolTraits.DEFAULT.shell());
  }

  /** Whether only the server's hint, which nobody has verified, makes the tool a read. */
  static boolean readsByHintAlone(SeenTool tool) {
    return kind(tool) == Kind.READ && !nameReads(tool.words);
  }

  /** A read is checked less, so any sign of a change wins. */
  private static Kind kind(SeenTool tool) {
    List<String> words = tool.words;
    boolean hintReads = tool.mcp.claims("readOnlyHint");
    if (anyExactly(words, DESTROYS) || (!hintReads && tool.mcp.claims("destructiveHint"))) {
      return Kind.DESTRUCTIVE;
    }
    boolean changes =
        tool.changed
            || anyExactly(words, CHANGES)
            || anyExactly(words, SHELLS)
            || Boolean.FALSE.equals(tool.mcp.annotations().get("readOnlyHint"));
    boolean reads = nameReads(words) || (hintReads && !anyExactly(words, FINAL));
    return reads && !changes ? Kind.READ : Kind.WRITE;
  }

  /** The first verb decides, after any prefix such as a server's name. */
  private static boolean nameReads(List<String> words) {
    for (int i = 0; i < words.size() && !FINAL.contains(words.get(i)); i++) {
      String word = words.get(i);
      String next = i + 1 < words.size() ? words.get(i + 1) : "";
      if (READS.contains(word)) {
        return !(i > 0 && next.isEmpty() && READS_OR_NOUNS.contains(word))
            && !(word.equals("check") && PARTICLES.contains(next))
            && !(word.equals("query") && takesSql(words));
      }
    }
    return false;
  }

  /** A bare query may be any statement. */
  private static boolean takesSql(List<String> words) {
    return anyExactly(words, SQL) || words.equals(List.of("query"));
  }
}
