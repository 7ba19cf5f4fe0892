package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the headers of unified diffs, and of the patches that OpenAI's models write. */
final class Patches {
  private static final Pattern HEADER =
      Pattern.compile(
          "(?m)^(?:\\*\\*\\* (?:(?:Add|Update|Delete) File|Move to): ([^\\t\\r\\n]++)"
              + "|--- (?:a/)?([^\\t\\r\\n]++)[^\\n]*+\\n\\+\\+\\+ (?:b/)?([^\\t\\r\\n]++))");

  private Patches() {}

  /** The files that the command changes, if it applies a patch whose text is known. */
  static List<String> files(Command command) {
    String program = command.program();
    List<String> operands = command.operands();
    return program.endsWith("patch") || (program.equals("git") && operands.contains("apply"))
        ? files(String.join("\n", operands) + "\n" + command.around().input())
        : List.of();
  }

  /** The files that the text would change if it were applied. */
  static List<String> files(String text) {
    List<String> files = new ArrayList<>();
    for (Matcher header = HEADER.matcher(text); header.find(); ) {
      for (int i = 1; i <= header.groupCount(); i++) {
        if (header.group(i) != null && !header.group(i).equals("/dev/null")) {
          files.add(header.group(i).strip());
        }
      }
    }
    return files;
  }
}
