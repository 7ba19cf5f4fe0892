package deliberate.internal.cli.policy;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.config.Config;
import deliberate.internal.record.RunFolder;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.signing.VerifyingKey;
import deliberate.internal.text.JsonFields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(
    name = "check",
    description =
        "Check the config. Exit 2 if it is invalid, 1 if a rule is shadowed or impossible.")
final class CheckCommand extends BaseCommand {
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
    if (config.source().isFromStore()) {
      Optional.ofNullable(config.source().pubkey()).ifPresent(VerifyingKey::read);
      printResult(
          new JsonFields().with("file", config.file()).with("source", "store"),
          config.file() + ": no problems; its rules come from the store");
      return OK;
    }
    List<String> impossible = config.policy().impossibleConditions();
    List<String> shadowed = config.policy().shadowedRules();
    int problems = shadowed.size() + impossible.size();
    int rules = config.policy().size();
    shadowed.forEach(this::printUnlessJson);
    impossible.forEach(this::printUnlessJson);
    List<String> warnings = new ArrayList<>(config.policy().hiddenDenials());
    warnings.addAll(recordedTools().misspellingsIn(config));
    warnings.forEach(warning -> printUnlessJson("warning: " + warning));
    List<String> counts = new ArrayList<>();
    if (problems > 0) {
      counts.add(count(problems, "problem"));
    }
    if (!warnings.isEmpty()) {
      counts.add(count(warnings.size(), "warning"));
    }
    String verdict = counts.isEmpty() ? "no problems" : String.join(", ", counts);
    printResult(
        new JsonFields()
            .with("file", config.file())
            .with("rules", rules)
            .with("shadowed", shadowed)
            .with("impossible", impossible)
            .with("warnings", warnings),
        config.file() + ": " + count(rules, "rule") + ", " + verdict);
    return problems == 0 ? OK : FAILED;
  }

  /** Only the local runs are read, so that a check needs no database. */
  private CalledTools recordedTools() {
    CalledTools tools = new CalledTools();
    try {
      tools.addFromNewestRuns(new RunFolder(context.dir().resolve("runs")));
    } catch (IOException e) {
      terminal.warn("tool names were not checked against every recorded run: " + e);
    }
    return tools;
  }
}
