package deliberate.internal.cli.proxy;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.engine.Engine;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code deliberate mcp -- COMMAND…}. */
@Command(showEndOfOptionsDelimiterInUsageHelp = true)
public final class McpCommand extends BaseCommand {
  @Parameters(arity = "1..*", paramLabel = "COMMAND", description = "Starts the MCP server.")
  List<String> command = new ArrayList<>();

  @Override
  public Integer call() throws InterruptedException {
    try (Engine engine = context.startEngine()) {
      // Only the program: its arguments may hold secrets of no known shape.
      String task = "MCP session with " + new File(command.get(0)).getName();
      CallScope session = engine.adapterServices().scopes().start(RunState.Origin.INVOCATION, task);
      StdioProxy proxy =
          new StdioProxy(engine.adapterServices(), session, terminal, start(), command);
      Thread onSignal =
          new Thread(
              () -> {
                proxy.stop();
                engine.close();
              });
      Runtime.getRuntime().addShutdownHook(onSignal);
      int status = proxy.run();
      try {
        Runtime.getRuntime().removeShutdownHook(onSignal);
      } catch (IllegalStateException signalled) {
        onSignal.join();
      }
      return status;
    }
  }

  private Process start() {
    try {
      return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    } catch (IOException e) {
      throw CommandException.badInput(
          e.getMessage() + "; check the command after --, or give its full path");
    }
  }
}
