package deliberate.internal.cli;

import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    description = "Print a completion script for bash and zsh: source <(deliberate completion)")
record CompletionCommand(Invocation invocation) implements Callable<Integer> {
  @Override
  public Integer call() throws Exception {
    invocation
        .terminal()
        .out()
        .print(AutoComplete.bash("deliberate", new Parser(invocation).all()));
    return Cli.OK;
  }
}
