package deliberate.internal.cli;

import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.ExitCodes;
import deliberate.internal.release.Version;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command
record VersionCommand(CommandContext context) implements Callable<Integer> {
  @Override
  public Integer call() {
    if (context.json()) {
      context.terminal().json(Map.of("version", Version.NUMBER));
    } else {
      context.terminal().line("deliberate " + Version.NUMBER);
    }
    return ExitCodes.OK;
  }
}
