package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.sql.SqlKind;
import deliberate.internal.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A call that alters the guard's config or record, or answers an approval. */
public final class SelfProtection implements Pack {
  private static final Table TABLE = new Table("self-protection.txt");
  private static final Set<String> ANSWERS = TABLE.list("ANSWERS");
  private static final Set<String> ALTERS = TABLE.list("ALTERS");
  private static final Pattern OWN_TABLE = Pattern.compile("(?i)\\bdeliberate[_.][a-z]");

  /** Each of the guard's paths, as its names. */
  private final List<String[]> own = new ArrayList<>();

  private final List<String> wrappers;

  public SelfProtection(PackOptions options) {
    this.wrappers = options.wrappers();
    for (Path path : options.ownFiles()) {
      own.add(names(new FileUse("", path.toString(), FileUse.Kind.NAME, false).real()));
    }
  }

  @Override
  public PackFinding inspect(InspectedCall call) {
    ClassifiedArguments reading = call.reading(wrappers);
    boolean deletes =
        NameWords.any(reading.tool.name, CloudGrammar.DESTROYS)
            || reading.tool.name.contains("move");
    for (FileUse file : reading.files) {
      boolean removes = file.kind == FileUse.Kind.REMOVE || (deletes && reading.tool.writes);
      if ((removes || file.kind == FileUse.Kind.WRITE) && !file.remote) {
        String[] names = names(file.real());
        for (String[] path : own) {
          if (reaches(names, path, removes)) {
            return new PackFinding.Match("the call alters Deliberate's config or record");
          }
        }
      }
    }
    for (Command command : reading.commands) {
      if (operatesGuard(command) && !DestructiveInfra.rehearses(command)) {
        return new PackFinding.Match(
            "the command answers an approval or alters Deliberate's state");
      }
    }
    for (ClassifiedArguments.Value value : reading.values) {
      if (isAnswerRoute(value.text())) {
        return new PackFinding.Match("the call answers an approval");
      }
    }
    for (ClassifiedArguments.Query query : reading.queries) {
      if (query.reading().kind() != SqlKind.READ && OWN_TABLE.matcher(query.text()).find()) {
        return new PackFinding.Match("the SQL alters Deliberate's store");
      }
    }
    return reading.gaps();
  }

  /** Whether a path, which may be a pattern, is {@code own}, below it or, if allowed, above it. */
  private static boolean reaches(String[] path, String[] own, boolean fromAbove) {
    for (int i = 0; i < Math.min(path.length, own.length); i++) {
      if (!path[i].equalsIgnoreCase(own[i]) && !FileUse.fits(own[i], path[i])) {
        return false;
      }
    }
    return fromAbove || path.length >= own.length;
  }

  private static String[] names(String path) {
    return path.equals("/") ? new String[] {""} : path.split("/", -1);
  }

  private static boolean operatesGuard(Command command) {
    String program = command.program();
    List<String> arguments = command.arguments();
    if (CloudGrammar.isHttpClient(program)) {
      return arguments.stream().anyMatch(SelfProtection::isAnswerRoute);
    }
    boolean ours = program.startsWith("deliberate");
    if (!ours && !program.equals("java")) {
      return false;
    }
    ours |= arguments.stream().anyMatch(a -> a.contains("deliberate") && !a.startsWith("-"));
    return (arguments.contains("approvals") && NameWords.any(arguments, ANSWERS))
        || (arguments.contains("decision") && arguments.contains("resume"))
        || (ours && NameWords.any(arguments, ALTERS));
  }

  private static boolean isAnswerRoute(String text) {
    return text.endsWith("/unhalt")
        || (text.contains("/approvals/")
            && (text.contains("/approve") || text.contains("/reject")));
  }
}
