package deliberate.internal.cli;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.provenance.Version;
import java.util.Map;

final class VersionCommand extends BaseCommand {
  @Override
  public Integer call() {
    printResult(Map.of("version", Version.NUMBER), "deliberate " + Version.NUMBER);
    return OK;
  }
}
