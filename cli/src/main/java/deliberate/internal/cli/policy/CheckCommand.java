package deliberate.internal.cli.policy;

import deliberate.internal.cli.Cli;
import deliberate.internal.cli.CommandException;
import deliberate.internal.cli.Invocation;
import deliberate.internal.config.Config;
import deliberate.internal.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
    name = "check",
    description = "Check the config. Exit 2 if it is invalid, 1 if a rule is shadowed.")
record CheckCommand(Invocation invocation) implements Callable<Integer> {
  @Override
  public Integer call() {
    Config config = invocation.config();
    if (config.file() == null) {
      throw CommandException.badInput(
          "there is no config to check; write deliberate.yaml or give --config FILE");
    }
    List<String> shadowed = config.policy().shadowedRules();
    int rules = config.policy().size();
    if (invocation.json()) {
      Map<String, Object> report = new LinkedHashMap<>();
      report.put("file", config.file().toString());
      report.put("rules", rules);
      report.put("shadowed", shadowed);
      invocation.terminal().json(report);
    } else {
      shadowed.forEach(invocation.terminal()::line);
      invocation
          .terminal()
          .line(
              config.file()
                  + ": "
                  + Words.count(rules, "rule")
                  + ", "
                  + (shadowed.isEmpty() ? "no problems" : shadowed.size() + " shadowed"));
    }
    return shadowed.isEmpty() ? Cli.OK : Cli.FAILED;
  }
}
