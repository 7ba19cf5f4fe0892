package deliberate.internal.cli;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.text.VisibleText;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;

/** Hands one command and its arguments to picocli. */
record ArgumentParser(CommandContext context) implements CommandLine.IFactory {
  int execute(Commands.Entry entry, List<String> arguments) throws Exception {
    Terminal terminal = context.terminal();
    CommandLine command = command(entry);
    command.setCommandName("deliberate " + entry.name());
    var usage = command.getCommandSpec().usageMessage();
    if (usage.description().length == 0) {
      usage.description(entry.summary() + ".");
    }
    command
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setColorScheme(CommandLine.Help.defaultColorScheme(terminal.colour() ? Ansi.ON : Ansi.OFF))
        .setOut(new PrintWriter(terminal.out(), true, StandardCharsets.UTF_8))
        .setErr(new PrintWriter(terminal.err(), true, StandardCharsets.UTF_8));
    try {
      var parsed = command.parseArgs(arguments.toArray(new String[0]));
      return command.getExecutionStrategy().execute(parsed);
    } catch (CommandLine.ParameterException e) {
      throw CommandException.badInput(
          VisibleText.line(String.valueOf(e.getMessage()))
              + "\n"
              + e.getCommandLine().getHelp().fullSynopsis().stripTrailing());
    } catch (CommandLine.ExecutionException e) {
      Exception failure = e.getCause() instanceof Exception cause ? cause : e;
      throw command.getCommand() instanceof BaseCommand own ? own.explain(failure) : failure;
    }
  }

  /** Every command, under one root. */
  CommandLine all() throws Exception {
    CommandLine root = new CommandLine(CommandLine.Model.CommandSpec.create().name("deliberate"));
    for (Commands.Entry entry : Commands.ALL) {
      root.addSubcommand(entry.name(), command(entry));
    }
    return root;
  }

  private CommandLine command(Commands.Entry entry) throws Exception {
    return new CommandLine(create(entry.type()), this).addMixin("shared", context);
  }

  @Override
  public <K> K create(Class<K> type) throws Exception {
    K made = CommandLine.defaultFactory().create(type);
    if (made instanceof BaseCommand command) {
      command.bind(context);
    }
    return made;
  }
}
