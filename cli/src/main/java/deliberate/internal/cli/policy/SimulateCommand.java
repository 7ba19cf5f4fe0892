package deliberate.internal.cli.policy;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "simulate", description = "Show which recorded verdicts this policy would change.")
final class SimulateCommand extends BaseCommand {
  @Parameters(paramLabel = "RUN", description = "Runs, or folders of them. Default: every run.")
  List<String> runs = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    var replay = new VerdictReplay(context.configInForce(), this::printResult);
    boolean whole = RecordedCall.forEach(context, runs, replay::judge);
    if (replay.calls() == 0) {
      throw CommandException.failed(
          "no calls are recorded there; run the application under the agent first");
    }
    printUnlessJson(replay.summary());
    replay.warn(terminal);
    return whole ? OK : FAILED;
  }
}
