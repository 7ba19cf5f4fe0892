package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.shell.ShellReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a typed tool that stands for a program as the command that does the same: {@code git_reset}
 * with the mode {@code hard} is {@code git reset --hard}.
 */
final class TypedCommand {
  private static final int MAX_WORDS = 3;

  private TypedCommand() {}

  static @Nullable Command of(ToolPurpose tool, Map<String, @Nullable Object> arguments) {
    if (tool.asCommand.isEmpty() || tool.asCommand.size() > MAX_WORDS) {
      return null;
    }
    List<String> words = new ArrayList<>(tool.asCommand);
    for (String key : ToolPurpose.OPERAND_KEYS) {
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
