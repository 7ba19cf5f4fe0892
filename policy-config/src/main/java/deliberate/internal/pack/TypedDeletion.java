package deliberate.internal.pack;

import deliberate.internal.json.Json;
import deliberate.internal.table.Table;
import deliberate.internal.tool.Parameters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Judges one call to a typed tool by whether it deletes or resets more than one small thing. */
final class TypedDeletion {
  private static final Table TABLE = new Table("typed-deletion.txt");
  private static final Set<String> STORES_ACTIONS = TABLE.list("STORES_ACTIONS");
  private static final Set<String> RULES = TABLE.list("RULES");
  private static final Set<String> ALL = TABLE.list("ALL");
  private static final Set<String> NOT_ABOUT_TARGETS = TABLE.list("NOT_ABOUT_TARGETS");
  private static final Set<String> WILDCARDS = TABLE.list("WILDCARDS");
  private static final Set<String> SELECTORS = TABLE.list("SELECTORS");
  private static final Set<String> NOT_TARGETS = TABLE.list("NOT_TARGETS");
  private static final Set<String> CONTAINERS = TABLE.list("CONTAINERS");
  private static final Set<String> IDENTIFIERS = TABLE.list("IDENTIFIERS");
  private static final Set<String> WHOLES = TABLE.list("WHOLES");
  private static final Set<String> TRIVIAL = TABLE.list("TRIVIAL");
  private static final Set<String> TRANSIENT = TABLE.list("TRANSIENT");
  private static final Set<String> PARTS = TABLE.list("PARTS");
  private static final Set<String> BUFFERED = TABLE.list("BUFFERED");
  private static final Set<String> PROVISIONS = TABLE.list("PROVISIONS");
  private static final Set<String> LINKS = TABLE.list("LINKS");

  private final ToolPurpose tool;
  private final DeletingName name;
  private boolean saysAll;
  private boolean hasTarget;
  private boolean hasId;
  private boolean hasEmptyFilter;

  private TypedDeletion(ToolPurpose tool, DeletingName name) {
    this.tool = tool;
    this.name = name;
  }

  /** {@code onlyScratchFiles} says that the call names files, and that each may be removed. */
  static PackFinding judge(
      ToolPurpose tool, Map<String, @Nullable Object> arguments, boolean onlyScratchFiles) {
    if (NameWords.anyExactly(tool.ownName, PROVISIONS)
        && arguments.entrySet().stream().anyMatch(TypedDeletion::asksToDestroy)) {
      return new PackFinding.Risk("an argument asks the tool to destroy what it provisions");
    }
    DeletingName name = name(tool);
    // A git tool is judged as its command, and most resets lose nothing.
    if (name == null || (name.resets() && tool.program.equals("git"))) {
      return PackFinding.nothing();
    }
    TypedDeletion deletion = new TypedDeletion(tool, name);
    deletion.saysAll = NameWords.anyExactly(tool.name, ALL);
    arguments.forEach(
        (key, value) -> deletion.read(NameWords.of(key), value, !tool.declared.exclude(key), 0));
    deletion.saysAll |= deletion.hasEmptyFilter && !deletion.hasId;
    String why = deletion.why(onlyScratchFiles);
    return why == null
        ? PackFinding.nothing()
        : new PackFinding.Risk("the tool " + (name.resets() ? "resets " : "deletes ") + why);
  }

  /** As {@code destroy: true} and {@code run_type: is_destroy} do. */
  private static boolean asksToDestroy(Map.Entry<String, @Nullable Object> argument) {
    String word = String.valueOf(argument.getValue());
    String key = Parameters.fold(argument.getKey());
    return word.equals("true")
        ? key.matches("(?:is)?destroy")
        : key.matches(".*(?:type|mode)") && word.matches("(?i)(?:is_)?destroy");
  }

  private static @Nullable DeletingName name(ToolPurpose tool) {
    DeletingName own = DeletingName.of(tool.ownName, tool.configuredDestructive);
    if (own != null || tool.takesShell || storesActions(tool.ownName)) {
      return own;
    }
    for (List<String> action : tool.actions) {
      DeletingName asked = DeletingName.of(action, tool.configuredDestructive);
      if (asked != null) {
        return asked.object().isEmpty() ? new DeletingName(asked.verb(), subject(tool)) : asked;
      }
    }
    return null;
  }

  private static boolean storesActions(List<String> name) {
    return NameWords.any(name, STORES_ACTIONS)
        || (NameWords.any(name, RULES) && !NameWords.anyExactly(name, ToolPurpose.VAGUE_VERBS));
  }

  /** What {@code label_write} or {@code manage_projects} is about. */
  private static String subject(ToolPurpose tool) {
    List<String> words = new ArrayList<>(tool.ownName);
    words.removeAll(ToolPurpose.VAGUE_VERBS);
    words.add("delete");
    DeletingName name = DeletingName.of(words, false);
    return name == null ? "" : name.object();
  }

  private @Nullable String why(boolean onlyScratchFiles) {
    boolean marked = tool.configuredDestructive || tool.hintedDestructive;
    boolean unlinks = name.verb().equals("remove") && name.objectIsIn(LINKS) && !saysAll;
    boolean fleeting =
        name.objectIsIn(TRANSIENT)
            || (name.resets() && name.objectIsIn(PARTS) && NameWords.any(tool.ownName, TRANSIENT));
    boolean losesNothing =
        unlinks
            || (!marked && name.verb().equals("flush") && name.objectIsIn(BUFFERED))
            || name.objectIsIn(TRIVIAL)
            || (tool.drivesBrowser() && !tool.runsCode())
            || (!marked && fleeting && (name.resets() || !saysAll));
    if ((losesNothing && !tool.configuredDestructive) || (onlyScratchFiles && !saysAll && !hasId)) {
      return null;
    } else if (saysAll || name.empties()) {
      return "everything of a kind";
    } else if (marked) {
      return "something, and is marked destructive";
    } else if (name.verb().equals("cleanup")) {
      // Most such tools only end what they started.
      return null;
    } else if (!hasTarget) {
      return "something, and the call names no target";
    }
    boolean whole = name.objectIsIn(WHOLES) || name.objectIsIn(CloudGrammar.RESOURCES);
    return whole && !tool.ownName.contains("from") ? "a whole project, store or resource" : null;
  }

  /** An argument that the tool does not take can say "all", but cannot be the target. */
  private void read(List<String> key, @Nullable Object value, boolean taken, int depth) {
    if (value == null || depth > Json.MAX_DEPTH) {
      return;
    } else if (value instanceof Map<?, ?> object) {
      hasEmptyFilter |= object.isEmpty() && NameWords.any(key, SELECTORS);
      object.forEach(
          (inner, item) -> {
            List<String> words = NameWords.of(String.valueOf(inner));
            boolean filters = NameWords.any(key, SELECTORS) && !NameWords.any(words, ALL);
            read(
                filters && !(item instanceof Map) ? List.of("field") : words,
                item,
                taken,
                depth + 1);
          });
      return;
    } else if (value instanceof List<?> items) {
      items.forEach(item -> read(key, item, taken, depth + 1));
      return;
    }
    String text = value.toString();
    String plain = text.length() > 16 ? text : NameWords.lower(text).replace(" ", "");
    List<String> last = key.subList(Math.max(0, key.size() - 1), key.size());
    hasId |= last.contains("id") || last.contains("ids");
    if (NameWords.any(key, ALL)) {
      saysAll |= plain.equals("true") && !NameWords.any(key, NOT_ABOUT_TARGETS);
    } else if (value instanceof Boolean) {
      hasTarget |= taken && last.contains("field");
    } else if (WILDCARDS.contains(plain)) {
      saysAll |= NameWords.any(last, SELECTORS);
    } else {
      hasTarget |= taken && !plain.isEmpty() && !NameWords.any(last, NOT_TARGETS) && !isScope(key);
    }
  }

  /** Whether the argument only says where, as {@code table} does for {@code delete_rows}. */
  private boolean isScope(List<String> key) {
    String object = name.object();
    boolean many = object.isEmpty() || object.endsWith("s") || object.matches("many|data");
    List<String> nouns = new ArrayList<>(key);
    nouns.removeAll(IDENTIFIERS);
    return many
        && !nouns.isEmpty()
        && CONTAINERS.containsAll(nouns)
        && !name.objectIsIn(Set.copyOf(nouns));
  }
}
