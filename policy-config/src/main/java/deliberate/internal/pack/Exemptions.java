package deliberate.internal.pack;

import deliberate.internal.table.Table;
import deliberate.internal.tool.Parameters;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a tool's name and declared parameters excuse. An argument alone excuses nothing. */
public final class Exemptions {
  private static final Table TABLE = new Table("exemptions.txt");
  private static final Set<String> DRY_RUNS = TABLE.list("DRY_RUNS");
  private static final Set<String> FORGES = TABLE.list("FORGES");
  private static final Set<String> FORGE_TOOLS = TABLE.list("FORGE_TOOLS");
  private static final Set<String> REPOSITORY_PARAMETERS = TABLE.list("REPOSITORY_PARAMETERS");
  private static final Set<String> LOCAL = TABLE.list("LOCAL");

  private Exemptions() {}

  /**
   * Whether a verdict on these arguments can rest on what is declared, so that a record needs it.
   */
  public static boolean restOn(Parameters declared, Map<?, ?> sent) {
    return declared.areKnown()
        && (namesRepository(declared)
            || sent.keySet().stream().anyMatch(key -> isDryRun(String.valueOf(key))));
  }

  static boolean isDryRun(String argument) {
    return DRY_RUNS.contains(Parameters.fold(argument));
  }

  /** Whether each dry-run flag that the tool has and is given is on, and there is one. */
  static boolean rehearses(Map<String, @Nullable Object> arguments, Parameters declared) {
    List<String> flags =
        arguments.keySet().stream()
            .filter(key -> declared.names().contains(key) && isDryRun(key))
            .toList();
    return !flags.isEmpty()
        && flags.stream().allMatch(flag -> Boolean.TRUE.equals(arguments.get(flag)));
  }

  /** Whether the tool's paths are in a repository on a server. */
  static boolean worksInRepository(String tool, List<String> words, Parameters declared) {
    if (NameWords.any(words, LOCAL)) {
      return false;
    }
    return namesRepository(declared)
        || NameWords.anyExactly(words, FORGES)
        || (words.contains("request") && (words.contains("pull") || words.contains("merge")))
        || (words.contains("review") && words.contains("comment"))
        || (!declared.areKnown() && FORGE_TOOLS.stream().anyMatch(tool::endsWith));
  }

  /** Whether even such a tool means a file on this host. */
  static boolean isLocal(List<String> key, String path, Parameters declared) {
    return NameWords.any(key, LOCAL)
        || path.startsWith("~")
        || path.contains("../")
        || path.contains("..\\")
        || path.endsWith("..")
        || (FileUse.isRooted(path) && !namesRepository(declared));
  }

  private static boolean namesRepository(Parameters declared) {
    if (!declared.areKnown()) {
      return false;
    }
    List<String> names = declared.names().stream().map(Parameters::fold).toList();
    for (String together : REPOSITORY_PARAMETERS) {
      int plus = together.indexOf('+');
      if (names.contains(together.substring(plus + 1))
          && (plus < 0 || names.contains(together.substring(0, plus)))) {
        return true;
      }
    }
    return false;
  }
}
