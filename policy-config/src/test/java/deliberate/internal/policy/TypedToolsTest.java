package deliberate.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import deliberate.api.Verdict;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedToolsTest {
  /** Stands for deliberate.yaml in the calls, which name it from the working folder. */
  private static final String CONFIG = "target/deliberate.yaml";

  private static final String RECOMMENDED = "policy: {rules: [{pack: recommended}]}\n";
  private static final String TRUSTING = RECOMMENDED + "mcp: {trust_annotations: true}\n";

  @Test
  void eachCallGetsTheVerdictOfItsHeading() throws IOException, JsonException {
    Policy policy = policy(TRUSTING);
    List<String> wrong = new ArrayList<>();
    String expected = "";
    for (String line : lines("typed-calls.txt")) {
      if (line.startsWith("[")) {
        expected = line.substring(1, line.length() - 1);
      } else if (!effect(policy, line).equals(expected)) {
        wrong.add("%n%s %s: %s".formatted(expected, line, judge(policy, call(line))));
      }
    }
    assertThat(wrong).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"mcp-calls.txt, Calls to 25 MCP servers", "other-calls.txt, Other typed calls"})
  void labelledCallsAreStoppedAsOftenAsTheManualSays(String file, String sample)
      throws IOException, JsonException {
    Policy policy = policy(TRUSTING);
    Map<String, Integer> counts = new HashMap<>();
    for (String line : lines(file)) {
      if (!line.startsWith("[")) {
        String[] labelled = line.split(" ", 2);
        boolean stopped = !effect(policy, labelled[1]).equals("allow");
        counts.merge(labelled[0], 1, Integer::sum);
        counts.merge(labelled[0] + " stopped", stopped ? 1 : 0, Integer::sum);
      }
    }
    assertThat(Files.readAllLines(Path.of("../docs/packs.md")))
        .filteredOn(row -> row.startsWith("| " + sample))
        .singleElement()
        .asString()
        .contains(
            "| %d of %d | %d of %d |"
                .formatted(
                    counts.get("stop stopped"),
                    counts.get("stop"),
                    counts.get("allow stopped"),
                    counts.get("allow")));
  }

  @Test
  void everyReportedCallGetsItsRightVerdict() throws IOException, JsonException {
    Path file = Path.of("../../shared/cases/wrong-verdicts.jsonl");
    assumeTrue(Files.exists(file), "the reported calls are not in this repository");
    Policy policy = policy(TRUSTING);
    for (String line : Files.readAllLines(file)) {
      Map<String, Object> call = Json.parseObject(line.replace("deliberate.yaml", CONFIG));
      assertThat(judge(policy, call) instanceof Verdict.Allow ? "allow" : "stop")
          .as(line)
          .isEqualTo(call.get("expect"));
    }
  }

  @Test
  void theConfigCanMarkAToolDestructiveAndNameItsParameters() throws JsonException {
    Policy policy =
        policy(
            RECOMMENDED
                + """
                tools:
                  delete_email: {kind: destructive}
                  cancel_order: {kind: destructive}
                  run_sql: {kind: destructive}
                  delete_draft: {kind: read}
                  delete_volume: {parameters: [id, dry_run]}
                """);
    assertThat(effect(policy, "- delete_email {'id':1}")).isEqualTo("require_approval");
    assertThat(effect(policy, "- cancel_order {'id':1}")).isEqualTo("require_approval");
    assertThat(effect(policy, "- run_sql {'sql':'SELECT 1'}")).isEqualTo("allow");
    assertThat(effect(policy, "- delete_draft {}")).isEqualTo("allow");
    assertThat(effect(policy, "- delete_volume {'id':1,'dry_run':true}")).isEqualTo("allow");
    assertThat(judge(policy, call("- delete_disk {'id':1,'dry_run':true}")).toString())
        .contains("Deny", "a dry run counts only if");
  }

  @Test
  void anUntrustedHintStillTightens() throws JsonException {
    Policy policy = policy(RECOMMENDED);
    assertThat(effect(policy, "destructive delete_issue {'id':1}")).isEqualTo("require_approval");
    assertThat(effect(policy, "read-only deploy {'env':'prod'}")).isEqualTo("require_approval");
  }

  @Test
  void aRulesOwnEffectReplacesTheHold() throws JsonException {
    String call = "- delete_all_users {}";
    String unread = "- run {'sql':'CALL tidy(); UPDATE t SET a = 1'}";
    assertThat(effect(withOption("effect: deny"), call)).isEqualTo("deny");
    assertThat(effect(withOption("unknown: deny"), call)).isEqualTo("require_approval");
    assertThat(effect(withOption("unknown: deny"), unread)).isEqualTo("deny");
    assertThat(effect(withOption("unknown: allow"), unread)).isEqualTo("require_approval");
  }

  @Test
  void aPathInARemoteRepositoryIsOutsideNoFolder() throws JsonException {
    Policy policy = withOption("allow: [src/]");
    String sent = " {'owner':'a','repo':'b','path':'docs/a.md'}";
    assertThat(effect(policy, "- get_file_contents" + sent)).isEqualTo("allow");
    assertThat(effect(policy, "- read_file(owner,repo,path)" + sent)).isEqualTo("allow");
    assertThat(effect(policy, "- get_file_contents(path)" + sent)).isEqualTo("require_approval");
    assertThat(effect(policy, "- read_file" + sent)).isEqualTo("require_approval");
  }

  private static Policy withOption(String option) {
    return policy("policy: {rules: [{pack: recommended, " + option + "}]}");
  }

  private static Policy policy(String yaml) {
    try {
      return ConfigLoader.load(Files.writeString(Path.of(CONFIG), yaml)).policy();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String effect(Policy policy, String line) throws JsonException {
    return Effect.of(judge(policy, call(line))).word();
  }

  private static Verdict judge(Policy policy, Map<String, Object> call) {
    return DescribedCall.judge(policy, call, Instant.EPOCH, null).verdict();
  }

  /** Reads a line in the notation at the head of typed-calls.txt. */
  private static Map<String, Object> call(String line) throws JsonException {
    List<Map<String, Object>> calls = new ArrayList<>();
    for (String one : line.split(" ⇒ ", -1)) {
      String[] parts = one.split(" ", 3);
      List<String> name = List.of(parts[1].split("[(,)]"));
      String json = parts[2].startsWith("{'") ? parts[2].replace('\'', '"') : parts[2];
      Map<String, Object> call = new HashMap<>();
      call.put("tool", name.get(0));
      call.put("parameters", name.subList(1, name.size()));
      call.put("args", Json.parseObject(json.replace("deliberate.yaml", CONFIG)));
      switch (parts[0]) {
        case "destructive" -> call.put("annotations", Map.of("destructiveHint", true));
        case "read-only" -> call.put("annotations", Map.of("readOnlyHint", true));
        case "failure", "blocked" -> call.put("status", parts[0]);
        default -> assertThat(parts[0]).isEqualTo("-");
      }
      calls.add(call);
    }
    Map<String, Object> last = calls.remove(calls.size() - 1);
    last.put("history", calls);
    return last;
  }

  private static List<String> lines(String file) throws IOException {
    try (InputStream in = TypedToolsTest.class.getResourceAsStream(file)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .toList();
    }
  }
}
