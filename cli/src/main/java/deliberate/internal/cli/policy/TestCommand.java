package deliberate.internal.cli.policy;

import deliberate.api.Verdict;
import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.json.Json;
import deliberate.internal.policy.DescribedCall;
import deliberate.internal.policy.DescribedResult;
import deliberate.internal.policy.Effect;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.Policy;
import deliberate.internal.text.JsonFields;
import deliberate.internal.yaml.YamlNode;
import deliberate.internal.yaml.YamlReader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Run the cases in a YAML file against the policy.")
final class TestCommand extends BaseCommand {
  private record Outcome(
      String name,
      String where,
      Effect effect,
      @Nullable String rule,
      @Nullable Boolean error,
      Judgement judgement,
      boolean failed,
      @Nullable String resultDifference,
      List<String> steps) {
    boolean passed() {
      return verdictFits() && resultDifference == null;
    }

    boolean verdictFits() {
      Verdict got = judgement.verdict();
      return effect == Effect.of(got)
          && (rule == null || rule.equals(got.rule()))
          && (error == null || error == failed);
    }
  }

  private final CalledTools tools = new CalledTools();

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "A file of cases.")
  List<Path> files = new ArrayList<>();

  @Override
  public Integer call() {
    Policy policy = context.configInForce().policy();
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
    tools.misspellingsIn(context.configInForce()).forEach(terminal::warn);
    long failed = outcomes.stream().filter(outcome -> !outcome.passed()).count();
    printUnlessJson((outcomes.size() - failed) + " passed, " + failed + " failed");
    return failed == 0 ? OK : FAILED;
  }

  private Outcome run(Policy policy, YamlNode item) {
    YamlNode test =
        item.withKeys(
            "name",
            "tool",
            "arguments",
            "principal",
            "history",
            "now",
            "server_name",
            "server",
            "annotations",
            "agent",
            "result",
            "status",
            "masked",
            "withheld_by",
            "expect",
            "rule",
            "error");
    Effect expected = test.require("expect", "deny").keyword(Effect.DENY);
    List<String> steps = new ArrayList<>();
    Map<String, @Nullable Object> call = Objects.requireNonNull(Json.asObject(test.json()));
    DescribedCall.Answer answer = DescribedCall.answer(policy, call, Instant.now(), steps);
    DescribedResult result = answer.result();
    if (result != null
        && result.failed()
        && test.get("withheld_by").isPresent()
        && !test.get("error").isPresent()) {
      terminal.warn(
          "%s: %s; mend the entry or, if that is meant, add error: true"
              .formatted(test.where(), result.shown()));
    }
    DescribedCall.tools(call).forEach(tools::add);
    return new Outcome(
        test.get("name").text(test.get("tool").written()),
        test.where(),
        expected,
        test.get("rule").text(),
        test.get("error").isPresent() ? test.get("error").flag(false) : null,
        answer.judgement(),
        answer.judgement().failed() || (result != null && result.failed()),
        ExpectedResult.difference(test, result),
        steps);
  }

  private void print(Outcome outcome) {
    Verdict got = outcome.judgement().verdict();
    String place = outcome.where() + ": " + outcome.name();
    if (outcome.passed() && outcome.judgement().failed() && outcome.error() == null) {
      terminal.warn(
          "%s: passed only because %s; mend the rule or, if that is meant, add error: true"
              .formatted(place, got.reason()));
    }
    if (context.json()) {
      terminal.json(
          new JsonFields()
              .with("name", outcome.name())
              .with("where", outcome.where())
              .with("passed", outcome.passed())
              .with("expected", outcome.effect().word())
              .with("effect", Effect.of(got).word())
              .with("rule", got.rule())
              .withOptional("result", outcome.resultDifference()));
    } else if (outcome.verdictFits() && !outcome.passed()) {
      terminal.line(place + ": " + outcome.resultDifference());
    } else if (!outcome.passed()) {
      String expected = words(outcome.effect(), outcome.rule()) + onError(outcome.error());
      String actual = words(Effect.of(got), got.rule()) + onError(outcome.failed());
      terminal.line(place + ": expected " + expected + ", got " + actual);
      outcome.steps().forEach(step -> terminal.line("    " + step));
    }
  }

  private static String onError(@Nullable Boolean error) {
    return Boolean.TRUE.equals(error) ? " on an error" : "";
  }

  static String words(Effect effect, @Nullable String rule) {
    return effect.word() + (rule == null ? "" : " by " + rule);
  }
}
