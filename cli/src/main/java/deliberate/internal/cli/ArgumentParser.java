package deliberate.internal.cli;

import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.text.VisibleText;
import java.io.PrintWriter;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;

/** Hands one command and its arguments to picocli. */
final class ArgumentParser implements CommandLine.IFactory {
  private final CommandContext context;

  ArgumentParser(CommandContext context) {
    this.context = context;
  }

  int execute(Commands.Entry entry, List<String> arguments) throws Exception {
    Terminal terminal = context.terminal();
    CommandLine command = command(entry);
    command.setCommandName("deliberate " + entry.name());
    if (command.getCommandSpec().usageMessage().description().length == 0) {
      command.getCommandSpec().usageMessage().description(entry.summary() + ".");
    }
    command
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setColorScheme(CommandLine.Help.defaultColorScheme(terminal.colour() ? Ansi.ON : Ansi.OFF))
        .setOut(new PrintWriter(terminal.out(), true, StandardCharsets.UTF_8))
        .setErr(new PrintWriter(terminal.err(), true, StandardCharsets.UTF_8));
    try {
      return command
          .getExecutionStrategy()
          .execute(command.parseArgs(arguments.toArray(new String[0])));
    } catch (CommandLine.ParameterException e) {
      throw CommandException.badInput(
          VisibleText.line(String.valueOf(e.getMessage()))
              + "\n"
              + e.getCommandLine().getHelp().fullSynopsis().stripTrailing());
    } catch (CommandLine.ExecutionException e) {
      throw e.getCause() instanceof Exception cause ? cause : e;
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
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (List.of(constructor.getParameterTypes()).equals(List.of(CommandContext.class))) {
        constructor.setAccessible(true);
        return type.cast(constructor.newInstance(context));
      }
    }
    return CommandLine.defaultFactory().create(type);
  }
}
