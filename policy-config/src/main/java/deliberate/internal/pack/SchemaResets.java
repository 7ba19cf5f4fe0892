package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the settings with which a JVM application drops its tables as it starts. */
final class SchemaResets {
  private static final Pattern STARTS_A_JVM =
      Pattern.compile("java|mvn[wd]?|gradlew?|quarkus|jbang|sbt|docker|podman|export");
  private static final Pattern RESETS =
      Pattern.compile(
          "(?i)(?:ddl[-_.]?auto|database[._](?:generation|action)|management[._]strategy)="
              + "(?:create(?!-only)|drop|truncate)|(?:drop[-_]?first|clean[-_]at[-_]start)=true");
  private static final Pattern THROWAWAY =
      Pattern.compile("jdbc:(?:(?:h2|hsqldb):mem|tc):|^(?:\\S*:)?(?:test|verify|check)$");

  private SchemaResets() {}

  static boolean isSetBy(Command command) {
    return STARTS_A_JVM.matcher(command.program()).matches()
        && has(command, RESETS)
        && !has(command, THROWAWAY);
  }

  private static boolean has(Command command, Pattern setting) {
    return Stream.of(command.arguments(), command.around().context())
        .flatMap(List::stream)
        .anyMatch(setting.asPredicate());
  }
}
