package deliberate.internal.cli.policy;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.cli.CliRun;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.notice.Notices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the config and the cases that the guide shows. */
class ResultCommandsTest {
  @TempDir Path folder;
  private Path config;

  private static String shown(String start) throws IOException {
    String guide = Files.readString(Path.of("../docs/results.md"));
    int at = guide.indexOf("```yaml\n" + start) + "```yaml\n".length();
    return guide.substring(at, guide.indexOf("```", at));
  }

  @BeforeEach
  void writeConfig() throws IOException {
    config = Files.writeString(folder.resolve("deliberate.yaml"), shown("results:"));
  }

  @Test
  void evalMasksWithholdsAndJudgesTheRestoredCall() throws IOException {
    Files.writeString(
        config,
        shown("results:")
            + "policy: {rules: [{id: visa, tool: charge_card, when: args.number.startsWith('4'), effect: deny}]}");
    String lines =
        """
        {"tool":"get_customer","result":{"card":"4111 1111 1111 1111"}}
        {"tool":"shop_query","server_name":"query","result":"not JSON"}
        {"tool":"charge_card","arguments":{"number":"[masked-card]"},"history":[{"tool":"get_customer","result":"4111 1111 1111 1111"}]}
        {"tool":"charge_card","arguments":{"number":"[masked-card]"}}
        {"tool":"shop_charge","server_name":"charge_card","arguments":{"number":"[masked-card]"},"history":[{"tool":"get_customer","result":"4111 1111 1111 1111"}]}
        """;

    List<String> answers =
        CliRun.withInput(lines, "policy", "eval", "--config", config).out().lines().toList();

    assertThat(answers.get(0))
        .contains("\"masked\":{\"card\":1}", "[masked-card]")
        .doesNotContain("4111");
    assertThat(answers.get(1)).contains("\"withheld_by\":\"no-dumps\",\"error\":true");
    assertThat(answers.get(2)).contains("\"rule\":\"visa\"");
    assertThat(answers.get(3)).contains("deny", "stands for no value");
    assertThat(answers.get(4)).contains("allow");
  }

  @Test
  void aCaseFailsIfItsResultIsTreatedOtherwise() throws IOException {
    Path cases = Files.writeString(folder.resolve("cases.yaml"), shown("cases:"));
    assertThat(CliRun.of("policy", "test", cases, "--config", config).out())
        .contains("2 passed, 0 failed");

    Files.writeString(config, "results: [{mask: email}]");
    CliRun run = CliRun.of("policy", "test", cases, "--config", config);
    assertThat(run.exit()).isOne();
    assertThat(run.out()).contains("expected masked [card], got []", "0 passed, 2 failed");

    Files.writeString(cases, "- {tool: query, result: x, expect: allow, withheld_by: few}");
    assertThat(CliRun.of("policy", "test", cases, "--config", config).out())
        .contains("to be withheld by few");
  }

  @Test
  void replaySimulateAndPruneKnowWhatWasMaskedAndWithheld() throws IOException {
    String id;
    try (Engine engine =
            new Engine(
                ConfigLoader.parse(shown("results:"), folder),
                Clock.systemUTC(),
                new Notices(warning -> {}));
        Run run = engine.api(getClass()).startRun("task").conversation("chat")) {
      id = run.id();
      run.call(ToolCall.of("get_customer", "{}"), () -> "4111 1111 1111 1111 of CUST-12");
      run.call(ToolCall.of("query", "{}"), () -> "[" + "1,".repeat(100) + "1]");
    }
    String[] words = {"Result masked (1 card)", "Result withheld by rule no-dumps"};
    assertThat(CliRun.of("replay", id, "--config", config).out()).contains(words);
    Path page = folder.resolve("run.html");
    CliRun.of("replay", id, "--html", "--out", page, "--config", config);
    assertThat(Files.readString(page)).contains(words);
    assertThat(CliRun.of("policy", "simulate", "--config", config).out()).contains("0 of 2");

    Files.writeString(config, "results: [{mask: {patterns: ['CUST-\\d+']}}]");
    assertThat(CliRun.of("policy", "simulate", "--config", config).out())
        .contains(
            "result masked card -> masked pattern",
            "result withheld by no-dumps -> not withheld",
            "2 of 2");
    assertThat(CliRun.of("prune", "--conversation", "chat", "--config", config).out())
        .contains("1 masked value");
  }

  @Test
  void anEntryThatCannotWorkIsRefusedWithItsFix() throws IOException {
    Files.writeString(
        config,
        "results:\n- {mask: [cards]}\n- {tool: x}\npolicy: {rules: [{when: result.text == '', effect: deny}]}");
    assertThat(CliRun.of("policy", "check", "--config", config).err())
        .contains(":2:", "\"card\"", ":3: this entry does nothing", "move it under \"results:\"");
  }
}
