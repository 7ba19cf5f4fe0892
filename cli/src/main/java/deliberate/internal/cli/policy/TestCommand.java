package deliberate.internal.cli.policy;

import deliberate.api.Verdict;
import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.ExitCodes;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.json.Json;
import deliberate.internal.policy.DescribedCall;
import deliberate.internal.policy.Effect;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.Policy;
import deliberate.internal.yaml.YamlNode;
import deliberate.internal.yaml.YamlReader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Run the cases in a YAML file against the policy.")
final class TestCommand implements Callable<Integer> {
  private record Outcome(
      String name,
      String where,
      Effect effect,
      @Nullable String rule,
      @Nullable Boolean error,
      Judgement judgement,
      List<String> steps) {
    boolean passed() {
      Verdict got = judgement.verdict();
      return effect == Effect.of(got)
          && (rule == null || rule.equals(got.rule()))
          && (error == null || error == judgement.failed());
    }
  }

  private final CommandContext context;

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "A file of cases.")
  List<Path> files = new ArrayList<>();

  TestCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    Policy policy = context.config().policy();
    List<Outcome> outcomes = new ArrayList<>();
    for (Path file : files) {
      // Cases hold shell commands, whose ${...} is not ours to expand.
      YamlNode root = YamlReader.read(file, null);
      List<YamlNode> cases = (root.isList() ? root : root.withKeys("cases").get("cases")).items();
      if (cases.isEmpty()) {
        root.problem("there are no cases; list them under \"cases:\"");
      }
      for (YamlNode item : cases) {
        try {
          outcomes.add(run(policy, item));
        } catch (IllegalArgumentException e) {
          item.problem(String.valueOf(e.getMessage()));
        }
      }
      root.throwIfProblems();
    }
    outcomes.forEach(this::print);
    long failed = outcomes.stream().filter(outcome -> !outcome.passed()).count();
    if (!context.json()) {
      context.terminal().line((outcomes.size() - failed) + " passed, " + failed + " failed");
    }
    return failed == 0 ? ExitCodes.OK : ExitCodes.FAILED;
  }

  private static Outcome run(Policy policy, YamlNode item) {
    YamlNode test =
        item.withKeys(
            "name", "tool", "arguments", "principal", "history", "now", "expect", "rule", "error");
    Effect expected = test.require("expect", "deny").keyword(Effect.DENY);
    List<String> steps = new ArrayList<>();
    Judgement judgement =
        DescribedCall.judge(
            policy, Objects.requireNonNull(Json.asObject(test.json())), Instant.now(), steps);
    return new Outcome(
        test.get("name").text(test.get("tool").written()),
        test.where(),
        expected,
        test.get("rule").text(),
        test.get("error").isPresent() ? test.get("error").flag(false) : null,
        judgement,
        steps);
  }

  private void print(Outcome outcome) {
    Terminal terminal = context.terminal();
    Verdict got = outcome.judgement().verdict();
    if (outcome.passed() && outcome.judgement().failed() && outcome.error() == null) {
      terminal.warn(
          outcome.where()
              + ": "
              + outcome.name()
              + ": passed only because "
              + got.reason()
              + "; mend the rule or, if that is meant, add error: true");
    }
    if (context.json()) {
      Map<String, @Nullable Object> line = new LinkedHashMap<>();
      line.put("name", outcome.name());
      line.put("where", outcome.where());
      line.put("passed", outcome.passed());
      line.put("expected", outcome.effect().word());
      line.put("effect", Effect.of(got).word());
      line.put("rule", got.rule());
      terminal.json(line);
    } else if (!outcome.passed()) {
      terminal.line(
          outcome.where()
              + ": "
              + outcome.name()
              + ": expected "
              + words(outcome.effect(), outcome.rule())
              + (Boolean.TRUE.equals(outcome.error()) ? " on an error" : "")
              + ", got "
              + words(Effect.of(got), got.rule())
              + (outcome.judgement().failed() ? " on an error" : ""));
      outcome.steps().forEach(step -> terminal.line("    " + step));
    }
  }

  static String words(Effect effect, @Nullable String rule) {
    return effect.word() + (rule == null ? "" : " by " + rule);
  }
}
