package deliberate.internal.cli;

import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.ExitCodes;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    description = "Print a completion script for bash and zsh: source <(deliberate completion)")
record CompletionCommand(CommandContext context) implements Callable<Integer> {
  @Override
  public Integer call() throws Exception {
    context
        .terminal()
        .out()
        .print(AutoComplete.bash("deliberate", new ArgumentParser(context).all()));
    return ExitCodes.OK;
  }
}
