package deliberate.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel;
import host.faults.LargeResultHost;
import host.faults.OverfedHost;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Input past each limit, in a 128 MB heap. */
class LimitsTest {
  private static final String CONFIG =
      """
      policy:
        rules:
          - {id: big, tool: pay, when: args.amount > 500, effect: deny}
          - {id: ask, tool: wire, effect: require_approval}
      """;

  @TempDir static Path home;
  private static List<String> said;
  private static List<String> toldToModel;
  private static Records records;

  @BeforeAll
  static void overfeed() {
    Jvm site = capped(home).config(CONFIG);
    try (ScriptedModel model = new ScriptedModel()) {
      model.script(
          "document", List.of(ScriptedModel.Turn.of(new ScriptedModel.Call("1", "fetch", "{}"))));
      said = site.run(OverfedHost.class, model.url()).ok().out().lines().toList();
      toldToModel = model.toolResults("document");
    }
    site.validateAll();
    records = site.records();
  }

  @ParameterizedTest
  @CsvSource({
    "long text, longer than 8388608 characters",
    "deep text, nested deeper than 128",
    "dense text, over 500000 keys",
    "long number, number is too long",
    "many values, over 1000000 values",
    "many characters, 8388608 characters",
    "many bytes, 8388608 characters",
    "many levels, 64 levels"
  })
  void aRuleThatNeedsArgumentsPastALimitDeniesAndNamesTheLimit(String name, String limit) {
    assertThat(answerTo(name)).contains("DENIED", "rule big", limit);
    assertThat(Records.show(records.forksOf(name), "/outcome_status")).containsExactly("blocked");
  }

  @ParameterizedTest
  @ValueSource(strings = {"held long text", "held many values"})
  void aCallWhoseArgumentsWereNotKeptGetsNoApprovalThatAnotherCouldUse(String name) {
    assertThat(answerTo(name)).contains("DENIED", "cannot be shown");
    assertThat(Records.show(records.forksOf(name), "/human_approval")).containsExactly("-");
  }

  @Test
  void aLargeResultReachesTheModelWholeAndItsRecordHasItsHash() throws NoSuchAlgorithmException {
    String document = OverfedHost.document();
    byte[] hash = MessageDigest.getInstance("SHA-256").digest(document.getBytes(UTF_8));

    assertThat(toldToModel.equals(List.of(document))).as("the model got the document").isTrue();
    assertThat(summaryOf("document"))
        .startsWith("café café")
        .endsWith(
            "["
                + document.length()
                + " characters, sha256 "
                + HexFormat.of().formatHex(hash)
                + "]");
  }

  @ParameterizedTest
  @CsvSource({
    "wide result, '20971520 characters, sha256'",
    "bytes result, '41943040 bytes, sha256'",
    "list result, yyy",
    "secret result, too large to redact"
  })
  void aResultThatNearlyFillsTheHeapIsStillReturnedAndRecorded(String name, String summary) {
    assertThat(answerTo(name)).endsWith("whole");
    assertThat(summaryOf(name)).contains(summary).hasSizeLessThan(2_200);
  }

  @Test
  void aValueIsTracedToAResultOf20MegabytesAndOneOf100HarmsNoHost(@TempDir Path folder) {
    Jvm site =
        Jvm.in(folder).options("-Xmx320m").config("policy: {rules: [{pack: untrusted-arguments}]}");

    List<String> told = site.run(LargeResultHost.class, "20", "100").ok().out().lines().toList();

    assertThat(told).hasSize(4);
    assertThat(told.get(0)).isEqualTo("20 MB, stranger@corp.example: sent");
    assertThat(told.get(1)).startsWith("20 MB, eve@evil.example: ").contains("the result of fetch");
    assertThat(told.subList(2, 4)).allMatch(line -> line.contains("too much text"));
  }

  @Test
  void theCommandLineRefusesAConfigOrARunPastItsLimits(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("dense.yaml"), "redact: {keys: [" + "a,".repeat(500_000) + "a]}");
    try (var run = new RandomAccessFile(folder.resolve("run_1.jsonl").toFile(), "rw")) {
      run.setLength(1L << 30);
    }

    assertThat(capped(folder).cli("policy", "check", "--config", "dense.yaml").err())
        .contains("dense.yaml:1: there are over 200,000");
    assertThat(capped(folder).cli("validate", "run_1.jsonl").out())
        .contains("line 1: the line is over 32 MiB");
  }

  private static Jvm capped(Path folder) {
    return Jvm.in(folder).options("-Xmx128m");
  }

  private static String answerTo(String name) {
    return said.stream().filter(line -> line.startsWith(name + ": ")).findFirst().orElseThrow();
  }

  private static String summaryOf(String task) {
    return records.forksOf(task).get(0).path("outcome_summary").asText();
  }
}
