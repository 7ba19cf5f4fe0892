package deliberate.internal.shell;

import deliberate.internal.table.Table;
import deliberate.internal.table.TableLine;
import java.util.ArrayList;
import java.util.List;

/** Finds the code and SQL that a command gives to a framework's console. */
final class Consoles {
  private static final Table.Rows<TableLine> BY_PROGRAM =
      new Table("consoles.txt").rows(line -> line);

  private Consoles() {}

  static void read(ShellReader shell, Command command, int depth) {
    for (TableLine row : BY_PROGRAM.of(command.program())) {
      List<String> subcommands = List.of(row.words().get(0).split("\\|", -1));
      List<String> operands = command.operands();
      if (!subcommands.contains("*")
          && operands.stream().limit(3).noneMatch(subcommands::contains)) {
        continue;
      }
      List<String> texts = new ArrayList<>();
      for (String word : row.words()) {
        texts.addAll(
            word.equals("@") ? operands : word.startsWith("-") ? command.values(word) : List.of());
      }
      texts.removeAll(subcommands);
      if (command.around().input() != null) {
        texts.add(command.around().input());
      }
      for (String text : texts) {
        if (row.heading().equals("SQL")) {
          List<String> context = command.arguments();
          shell.run(List.of("usql", "-c", text), command.around().within(context, false), depth);
        } else {
          new InlineCode(shell, command, depth).scan(text);
        }
      }
    }
  }
}
