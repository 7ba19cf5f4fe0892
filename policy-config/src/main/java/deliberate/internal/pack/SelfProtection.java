package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.sql.SqlKind;
import java.util.List;
import java.util.Set;

/** A call that alters the guard's config or record, or answers an approval. */
final class SelfProtection implements Pack {
  private static final Set<String> ANSWERS = Words.set("approve reject");
  private static final Set<String> ALTERS = Words.set("unhalt prune recover serve");

  private final List<String> own;
  private final List<String> wrappers;

  SelfProtection(PackOptions options) {
    this.wrappers = options.wrappers();
    this.own =
        options.ownFiles().stream()
            .map(path -> new FileUse("", path.toString(), FileUse.Kind.NAME, false).real())
            .toList();
  }

  @Override
  public Finding inspect(Inspection call) {
    CallReading reading = call.reading(wrappers);
    boolean deletes =
        Words.any(reading.name, CloudGrammar.DESTROYS) || reading.name.contains("move");
    for (FileUse file : reading.files) {
      boolean removes = file.kind == FileUse.Kind.REMOVE || (deletes && reading.writes);
      if ((removes || file.kind == FileUse.Kind.WRITE) && !file.remote) {
        for (String path : own) {
          if (reaches(file.real(), path, removes)) {
            return new Finding.Match("the call alters Deliberate's config or record");
          }
        }
      }
    }
    for (Command command : reading.commands) {
      if (operatesGuard(command) && !DestructiveInfra.rehearses(command)) {
        return new Finding.Match("the command answers an approval or alters Deliberate's state");
      }
    }
    for (CallReading.Value value : reading.values) {
      if (isAnswerRoute(value.text())) {
        return new Finding.Match("the call answers an approval");
      }
    }
    for (CallReading.Query query : reading.queries) {
      if (query.reading().kind() != SqlKind.READ
          && Words.lower(query.text()).matches("(?s).*\\bdeliberate[_.][a-z].*")) {
        return new Finding.Match("the SQL alters Deliberate's store");
      }
    }
    return reading.gaps();
  }

  /** Whether a path, which may be a pattern, is {@code own}, below it or, if allowed, above it. */
  private static boolean reaches(String path, String own, boolean fromAbove) {
    String[] parts = path.equals("/") ? new String[] {""} : path.split("/", -1);
    String[] ownParts = own.split("/", -1);
    for (int i = 0; i < Math.min(parts.length, ownParts.length); i++) {
      if (!parts[i].equalsIgnoreCase(ownParts[i]) && !FileUse.fits(ownParts[i], parts[i])) {
        return false;
      }
    }
    return fromAbove || parts.length >= ownParts.length;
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
    return (arguments.contains("approvals") && Words.any(arguments, ANSWERS))
        || (ours && Words.any(arguments, ALTERS));
  }

  private static boolean isAnswerRoute(String text) {
    return text.endsWith("/unhalt")
        || (text.contains("/approvals/")
            && (text.contains("/approve") || text.contains("/reject")));
  }
}
