package deliberate.internal.cli;

import deliberate.internal.cli.command.BaseCommand;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    description = "Print a completion script for bash and zsh: source <(deliberate completion)")
final class CompletionCommand extends BaseCommand {
  @Override
  public Integer call() throws Exception {
    terminal.out().print(AutoComplete.bash("deliberate", new ArgumentParser(context).all()));
    return OK;
  }
}
