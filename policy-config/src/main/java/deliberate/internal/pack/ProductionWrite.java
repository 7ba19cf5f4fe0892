package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.sql.SqlKind;
import deliberate.internal.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A change to something whose name says that it is production. */
public final class ProductionWrite implements Pack {
  private static final List<String> USUAL = List.of("prod", "production", "prd");
  private static final Table TABLE = new Table("production-write.txt");
  private static final Set<String> NEGATIONS = TABLE.list("NEGATIONS");
  private static final Set<String> TELLS = TABLE.list("TELLS");
  private static final Set<String> DESCRIBES = TABLE.list("DESCRIBES");
  private static final Set<String> SWITCHES = TABLE.list("SWITCHES");
  private static final Set<String> SWITCHING_WORDS = TABLE.list("SWITCHING_WORDS");
  private static final Set<String> PLACES = TABLE.list("PLACES");
  private static final Set<String> TRACKERS = TABLE.list("TRACKERS");
  private static final Set<String> DOCUMENTS = TABLE.list("DOCUMENTS");
  private static final Set<String> RECORDS = TABLE.list("RECORDS");
  private static final Set<String> BRANCH_KEYS = TABLE.list("BRANCH_KEYS");
  private static final Set<String> SOURCES = TABLE.list("SOURCES");
  private static final Set<String> BRANCH_WORDS = TABLE.list("BRANCH_WORDS");
  private static final Set<String> SERVES = TABLE.list("SERVES");
  private static final Set<String> LOOKS = TABLE.list("LOOKS");
  private static final Set<String> ACTS = TABLE.list("ACTS");
  private static final Set<String> SELLS = TABLE.list("SELLS");

  private static final Pattern TOPIC_BRANCH =
      Pattern.compile("(?:fix|feat|feature|bugfix|hotfix|chore|refactor)[/_-][^:]*+");

  /** A product's id, or a ticket's. */
  private static final Pattern CATALOGUE_ID =
      Pattern.compile("prod_(?=[a-z]*+[A-Z])[A-Za-z0-9]{14}|(?:PROD|PRD)-\\d[A-Z0-9]*+");

  private static final Set<String> PATH_KEYS = TABLE.list("PATH_KEYS");
  private static final Pattern SQL_TARGET =
      Pattern.compile(
          "(?i)\\b(?:into|update|from|table|use|database|schema|truncate)\\s++(?:table\\s++)?"
              + "(?:if (?:not )?exists\\s++)?([\\w.\"`\\[\\]-]++)");

  private final List<List<String>> markers = new ArrayList<>();
  private final List<String> wrappers;

  public ProductionWrite(PackOptions options) {
    this.wrappers = options.wrappers();
    List<String> given = options.rule().get("production").texts();
    for (String marker : given.isEmpty() ? USUAL : given) {
      markers.add(parts(marker));
    }
  }

  @Override
  public PackFinding inspect(InspectedCall call) {
    ClassifiedArguments reading = call.reading(wrappers);
    boolean aimed = marked(String.join("_", reading.tool.name));
    for (ClassifiedArguments.Value value : reading.values) {
      aimed |=
          mayBeTarget(value, reading.tool.ownName)
              && marked(value.text())
              && !onlyMentions(value, reading);
    }
    if (aimed
        && reading.tool.writes
        && !reading.generic
        && !onlyTells(reading.tool)
        && !onlyLooks(reading.tool)) {
      return new PackFinding.Match("the tool writes to production");
    }
    for (ClassifiedArguments.Query query : reading.queries) {
      Command client = query.client();
      if (query.reading().kind() != SqlKind.READ
          && (client == null || !ChangingCommands.onlyLooks(client))
          && (aimed || namesProduction(query.text()) || (client != null && marked(client)))) {
        return new PackFinding.Match("the SQL writes to production");
      }
    }
    for (Command command : reading.commands) {
      boolean switches =
          SWITCHES.contains(command.program())
              || NameWords.anyExactly(command.arguments(), SWITCHING_WORDS)
              || (command.program().equals("az")
                  && command.operands().indexOf("account") == 0
                  && command.operands().indexOf("set") == 1);
      if (switches) {
        aimed |= marked(command);
      } else if (ChangingCommands.areMadeBy(command) && (aimed || marked(command))) {
        return new PackFinding.Match("the command changes production");
      }
    }
    for (FileUse file : reading.files) {
      boolean changed = file.kind == FileUse.Kind.WRITE || file.kind == FileUse.Kind.REMOVE;
      if (changed && FileUse.isRooted(file.path()) && marked(file.path())) {
        return new PackFinding.Match("the call changes production's files");
      }
    }
    return reading.gaps();
  }

  private static boolean onlyTells(ToolPurpose tool) {
    return (endsIn(tool.ownName, TELLS) || (!tool.startsWithChange() && endsIn(tool.name, TELLS)))
        && !NameWords.any(tool.name, CloudGrammar.DESTROYS);
  }

  /** As {@code vm_guest_info} does, with no verb. */
  private static boolean onlyLooks(ToolPurpose tool) {
    return endsIn(tool.ownName, LOOKS)
        && tool.actions.isEmpty()
        && !tool.configuredDestructive
        && !tool.startsWithChange()
        && !NameWords.anyExactly(tool.ownName, ACTS)
        && DeletingName.of(tool.ownName, true) == null;
  }

  private static boolean endsIn(List<String> words, Set<String> table) {
    return !words.isEmpty() && table.contains(words.get(words.size() - 1));
  }

  /** Whether a value that has a mark of production is only a label, a key or a topic's branch. */
  private boolean onlyMentions(ClassifiedArguments.Value value, ClassifiedArguments reading) {
    List<String> key = value.key();
    List<String> tool = reading.tool.ownName;
    if (NameWords.any(key, PLACES) || !reading.queries.isEmpty()) {
      return false;
    }
    boolean proposes =
        tool.contains("request")
            && (tool.contains("create") || tool.contains("update"))
            && (tool.contains("pull") || tool.contains("merge"));
    boolean records =
        NameWords.any(tool, RECORDS)
            && (tool.contains("create") || tool.contains("add") || tool.contains("update"));
    if (proposes
        || records
        || (reading.tool.program.equals("git") && !reading.tool.name.contains("push"))
        || NameWords.anyExactly(tool, TRACKERS)
        || NameWords.any(tool, DOCUMENTS)
        || key.contains("issue")
        || key.contains("owner")
        || key.equals(List.of("repo"))
        || (key.contains("channel") && tool.contains("message"))
        || (key.contains("from") && value.text().contains("@"))
        || CATALOGUE_ID.matcher(value.text()).matches()) {
      return true;
    }
    boolean branches = tool.contains("branch") && tool.contains("create");
    if (!branches
        && tool.contains("create")
        && NameWords.any(key, Set.of("name"))
        && !key.contains("branch")) {
      // The name of a new folder or chat channel, say. With a second word, it may name where that
      // goes.
      List<String> rest = new ArrayList<>(key);
      rest.removeIf(
          word -> word.startsWith("name") || tool.contains(word) || tool.contains(word + "s"));
      return rest.isEmpty()
          && !NameWords.any(tool, CloudGrammar.RESOURCES)
          && !NameWords.any(tool, SERVES);
    }
    if (key.contains("id")
        || !(NameWords.any(key, BRANCH_KEYS) || (branches && key.contains("name")))) {
      return false;
    }
    List<String> rest = NameWords.of(value.text());
    markers.forEach(rest::removeAll);
    return !BRANCH_WORDS.containsAll(rest)
        || NameWords.anyExactly(key, SOURCES)
        || (branches && (key.contains("ref") || key.contains("base")));
  }

  private static boolean mayBeTarget(ClassifiedArguments.Value value, List<String> tool) {
    List<String> key = value.key();
    return value.text().indexOf(' ') < 0
        && !value.text().startsWith("#")
        && !key.contains("product")
        && (key.isEmpty() || !DESCRIBES.contains(key.get(key.size() - 1)))
        && !(NameWords.any(tool, SELLS) && (key.contains("id") || key.contains("item")))
        && !(NameWords.any(key, PATH_KEYS) && !FileUse.isRooted(value.text()));
  }

  private boolean namesProduction(String sql) {
    Matcher target = SQL_TARGET.matcher(sql);
    while (target.find()) {
      if (marked(target.group(1))) {
        return true;
      }
    }
    return false;
  }

  private boolean marked(Command command) {
    List<String> words = new ArrayList<>(command.arguments());
    words.addAll(command.around().context());
    words.add(command.program());
    words.add(command.around().folder());
    for (String word : words) {
      if (word.indexOf(' ') < 0 && marked(word)) {
        return true;
      }
    }
    return false;
  }

  private boolean marked(String name) {
    String lower = NameWords.lower(name);
    for (List<String> marker : markers) {
      if (!marker.isEmpty() && !lower.contains(marker.get(0))) {
        continue;
      }
      List<String> parts = parts(name);
      int at = Collections.indexOfSubList(parts, marker);
      if (at == 0 || (at > 0 && !NEGATIONS.contains(parts.get(at - 1)))) {
        return !TOPIC_BRANCH.matcher(name).matches();
      }
    }
    return false;
  }

  /** A name's words and then its numbers, so that a marker can be an account's number. */
  private static List<String> parts(String name) {
    List<String> parts = NameWords.of(name);
    for (int i = 0, start = 0; i <= name.length(); i++) {
      if (i == name.length() || !Character.isDigit(name.charAt(i))) {
        if (i > start) {
          parts.add(name.substring(start, i));
        }
        start = i + 1;
      }
    }
    return parts;
  }
}
