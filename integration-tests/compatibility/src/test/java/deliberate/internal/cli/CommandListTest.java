package deliberate.internal.cli;

import deliberate.compatibility.ReleasedList;
import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.Terminal;
import java.io.InputStream;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

class CommandListTest {
  @Test
  void commandsAndFlagsAreAsListed() throws Exception {
    Terminal terminal = new Terminal(InputStream.nullInputStream(), System.out, System.err, false);
    Set<String> lines = new TreeSet<>();
    describe(new ArgumentParser(new CommandContext(terminal)).all(), "deliberate", lines);
    ReleasedList.check("cli", lines);
  }

  private static void describe(CommandLine command, String path, Set<String> lines) {
    CommandSpec spec = command.getCommandSpec();
    lines.add(path);
    for (OptionSpec option : spec.options()) {
      String value = option.arity().max() == 0 ? "" : " VALUE";
      for (String name : option.names()) {
        lines.add(path + " " + name + value + (option.required() ? " (required)" : ""));
      }
    }
    for (PositionalParamSpec word : spec.positionalParameters()) {
      lines.add(path + " <word " + word.index() + ", " + word.arity() + " times>");
    }
    command.getSubcommands().forEach((name, sub) -> describe(sub, path + " " + name, lines));
  }
}
