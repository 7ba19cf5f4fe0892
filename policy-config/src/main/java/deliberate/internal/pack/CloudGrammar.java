package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a cloud tool's line as program, resource and verb, so that no service needs listing. */
final class CloudGrammar {
  private static final Table TABLE = new Table("cloud-grammar.txt");
  private static final Set<String> PROGRAMS = TABLE.list("PROGRAMS");
  private static final Set<String> TABLED = TABLE.list("TABLED");
  static final Set<String> DESTROYS = TABLE.list("DESTROYS");
  private static final Set<String> READS = TABLE.list("READS");
  private static final Set<String> CHANGES = TABLE.list("CHANGES");
  static final Set<String> RESOURCES = TABLE.list("RESOURCES");
  private static final Set<String> SETTINGS = TABLE.list("SETTINGS");
  private static final Set<String> FLEETING = TABLE.list("FLEETING");
  private static final Set<String> PARTS = TABLE.list("PARTS");
  private static final Set<String> NOUNS_TOO = TABLE.list("NOUNS_TOO");
  private static final Set<String> TAKES_TEXT = TABLE.list("TAKES_TEXT");
  private static final Set<String> HTTP_CLIENTS = TABLE.list("HTTP_CLIENTS");
  private static final Set<String> DELETES_BY_ANOTHER_NAME = TABLE.list("DELETES_BY_ANOTHER_NAME");
  private static final Set<String> BEFORE_A_VERB = TABLE.list("BEFORE_A_VERB");
  private static final Set<String> DROPS = TABLE.list("DROPS");
  private static final Set<String> HOSTED = TABLE.list("HOSTED");
  private static final Pattern CLOUD_CMDLET =
      Pattern.compile("remove-(az|ec2|s3|rds|ddb|gc[es]|vm|ad[cgou]|mg|mailbox|sposite|pnp|wmi)");
  private static final Pattern MUTATION =
      Pattern.compile("[{})]\\s*+(?:\\w++\\s*+:\\s*+)?(\\w++)\\s*+\\(");
  private static final Pattern CLOUD_API =
      Pattern.compile(
          "(?i)amazonaws\\.com|googleapis\\.com|management\\.azure\\.com|:9200/|:5984/|(?:api\\.github"
              + "\\.com/|^/?)repos/[^/]++/[^/]++/?$|/(?:volumes|droplets|databases|clusters|instances"
              + "|servers|buckets|namespaces|snapshots|backups|apps|zones|deployments|machines)/");

  private CloudGrammar() {}

  static boolean isCloud(String program) {
    return PROGRAMS.contains(program) || TABLED.contains(program);
  }

  static boolean isHttpClient(String program) {
    return HTTP_CLIENTS.contains(program);
  }

  /** Whether a cloud tool's line only looks. */
  static boolean onlyReads(Command command) {
    for (String operand : command.operands()) {
      List<String> words = NameWords.of(operand);
      if (operand.equals("logs") && !command.program().equals("aws")) {
        return true;
      } else if (NameWords.any(words, CHANGES) || NameWords.any(words, DESTROYS)) {
        return false;
      } else if (operand.equals("config") || (!words.isEmpty() && READS.contains(words.get(0)))) {
        return true;
      }
    }
    return false;
  }

  /** What the command destroys, or null. */
  static @Nullable String destruction(Command command) {
    String program = command.program();
    List<String> arguments = command.arguments();
    if (isHttpClient(program) || arguments.contains("api") || arguments.contains("rest")) {
      boolean deletes =
          arguments.contains("DELETE")
              || command.values("-X", "--request", "--method").stream()
                  .anyMatch("delete"::equalsIgnoreCase);
      for (String word : arguments) {
        if (deletesByApi(word, deletes)) {
          return "an API call deletes a resource";
        }
      }
    }
    if (program.startsWith("remove-")
        && (CLOUD_CMDLET.matcher(program).lookingAt()
            || RESOURCES.stream().anyMatch(program::endsWith))) {
      return "a cmdlet deletes a provisioned resource";
    }
    boolean listed = PROGRAMS.contains(program);
    if (!listed && (TAKES_TEXT.contains(program) || TABLED.contains(program))) {
      return null;
    }
    List<String> said = new ArrayList<>();
    for (int i = 0; i < arguments.size() && said.size() < (listed ? 16 : 3); i++) {
      String word = arguments.get(i);
      if (word.equals("--")) {
        break;
      } else if (Command.isOption(word) || word.contains("/") || word.contains(".")) {
        continue;
      }
      boolean value = CommandTable.mayBeOptionValue(arguments, i);
      List<String> words = NameWords.of(word);
      String verb = verb(words, word);
      if (DESTROYS.contains(verb) && (!value || verb.equals(word))) {
        said.addAll(words);
        boolean verbFirst = said.size() == 1 && i + 1 < arguments.size();
        if (!listed && verbFirst) {
          said.add(arguments.get(i + 1));
        }
        boolean detaches = verb.equals("remove") && words.size() > 1 && !word.contains(":");
        boolean resource = NameWords.any(said, RESOURCES);
        boolean setting = isSetting(said, words.size() == 1 ? 1 : 0);
        return (listed || resource) && !detaches && !setting
            ? (listed ? program : "a command") + " " + verb + " removes a provisioned resource"
            : null;
      } else if (!value) {
        if (!said.isEmpty() || !program.equals("aws")) {
          boolean noun =
              NOUNS_TOO.contains(verb)
                  && i + 1 < arguments.size()
                  && arguments.get(i + 1).equals("delete");
          if (!noun && (READS.contains(verb) || CHANGES.contains(verb))) {
            return null;
          }
        }
        said.addAll(words);
      }
    }
    return null;
  }

  /** Whether the noun next to the verb is a setting, as in {@code az extension remove}. */
  private static boolean isSetting(List<String> said, int verbWords) {
    int noun = said.size() - verbWords - 1;
    List<String> word = noun < 0 ? List.of() : said.subList(noun, noun + 1);
    return NameWords.any(word, SETTINGS) || NameWords.any(word, FLEETING);
  }

  /** The verb in {@code delete-bucket}, {@code batch-delete-image} or {@code apps:destroy}. */
  private static String verb(List<String> words, String word) {
    if (words.isEmpty()) {
      return "";
    }
    String last = words.get(words.size() - 1);
    if (DELETES_BY_ANOTHER_NAME.contains(word)) {
      return "delete";
    } else if (word.contains(":") || (words.size() == 2 && last.equals("delete"))) {
      return last;
    }
    return words.size() > 1 && BEFORE_A_VERB.contains(words.get(0)) ? words.get(1) : words.get(0);
  }

  /** Whether the text is a GraphQL mutation that destroys, or the address of such a DELETE. */
  static boolean deletesByApi(String text, boolean methodIsDelete) {
    if (methodIsDelete && CLOUD_API.matcher(text).find()) {
      return true;
    }
    int start = text.indexOf("mutation");
    int body = start < 0 ? -1 : text.indexOf('{', start);
    if (body < 0) {
      return false;
    }
    Matcher field = MUTATION.matcher(text.replace("\\n", "  ")).region(body, text.length());
    while (field.find()) {
      if (namesDestruction(NameWords.of(field.group(1)), true)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a name such as {@code volumeDelete} says that a resource is destroyed. */
  static boolean namesDestruction(List<String> name, boolean hosting) {
    if (name.size() == 3 && DROPS.contains(name.get(0)) && name.get(2).equals("table")) {
      // Whatever the table is called.
      return true;
    }
    return NameWords.anyExactly(name, DESTROYS)
        && !READS.contains(name.get(0))
        && !NameWords.any(name, SETTINGS)
        && !NameWords.any(name, PARTS)
        && (NameWords.any(name, RESOURCES) || (hosting && NameWords.any(name, HOSTED)));
  }
}
