package deliberate.internal.cli.policy;

import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.ExitCodes;
import deliberate.internal.config.Config;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.text.ReadableNumbers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
    name = "check",
    description =
        "Check the config. Exit 2 if it is invalid, 1 if a rule is shadowed or impossible.")
record CheckCommand(CommandContext context) implements Callable<Integer> {
  @Override
  public Integer call() {
    Config config = context.config();
    if (config.file() == null) {
      throw CommandException.badInput(
          "there is no config to check; write deliberate.yaml or give --config FILE");
    }
    if (config.journal().signingKey() != null) {
      SigningKey.read(config.journal().signingKey());
    }
    List<String> impossible = config.policy().impossibleConditions();
    List<String> shadowed = config.policy().shadowedRules();
    int problems = shadowed.size() + impossible.size();
    int rules = config.policy().size();
    if (context.json()) {
      Map<String, Object> report = new LinkedHashMap<>();
      report.put("file", config.file().toString());
      report.put("rules", rules);
      report.put("shadowed", shadowed);
      report.put("impossible", impossible);
      context.terminal().json(report);
    } else {
      shadowed.forEach(context.terminal()::line);
      impossible.forEach(context.terminal()::line);
      context
          .terminal()
          .line(
              config.file()
                  + ": "
                  + ReadableNumbers.count(rules, "rule")
                  + ", "
                  + (problems == 0 ? "no problems" : ReadableNumbers.count(problems, "problem")));
    }
    return problems == 0 ? ExitCodes.OK : ExitCodes.FAILED;
  }
}
