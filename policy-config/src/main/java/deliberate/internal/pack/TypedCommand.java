package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.shell.ShellReader;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a typed tool that stands for a program as the command that does the same: {@code git_reset}
 * with the mode {@code hard} is {@code git reset --hard}.
 */
final class TypedCommand {
  private static final Set<String> PROGRAMS =
      NameWords.set("git kubectl helm aws gcloud az docker");
  private static final Set<String> FILLERS = NameWords.set("use call run mcp");
  private static final int MAX_WORDS = 2;
  private static final String[] OPERAND_KEYS = {
    "service_name", "operation_name", "resourceType", "resource_type", "kind"
  };

  private TypedCommand() {}

  static @Nullable Command of(String tool, Map<String, @Nullable Object> arguments) {
    List<String> words = NameWords.of(tool);
    words.removeAll(FILLERS);
    String program = words.stream().filter(PROGRAMS::contains).findFirst().orElse("");
    words.removeIf(program::equals);
    if (program.isEmpty() || words.size() > MAX_WORDS) {
      return null;
    }
    words.add(0, program);
    for (String key : OPERAND_KEYS) {
      if (arguments.get(key) instanceof String operand) {
        words.add(operand);
      }
    }
    arguments.forEach(
        (key, value) -> {
          if (value instanceof Boolean on && on) {
            words.add("--" + String.join("-", NameWords.of(key)));
          } else if (key.equals("mode") && value instanceof String mode) {
            words.add("--" + NameWords.lower(mode));
          } else if (key.equals("output") && value instanceof String format) {
            words.add("--output=" + format);
          }
        });
    return ShellReader.read(words, "", List.of()).commands().stream().findFirst().orElse(null);
  }
}
