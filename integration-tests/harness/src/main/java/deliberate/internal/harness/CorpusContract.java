package deliberate.internal.harness;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.Corpus.Recording;
import deliberate.internal.harness.Corpus.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Replays the recorded conversations over HTTP through a framework. Every framework is held to the
 * same forks. A host sends each recording's id as {@code X-Script} and as its conversation id.
 */
public abstract class CorpusContract {
  private static final String REDACTED = "[REDACTED]";
  private static final int STEP = Boolean.getBoolean("deliberate.soak") ? 1 : 7;

  private record Replay(Jvm.Result result, Map<String, List<String>> requests) {}

  private List<Recording> recordings = List.of();

  /** A class whose {@code main} calls {@link Corpus#serve}. */
  protected abstract Class<?> host();

  @BeforeEach
  void readCorpus() throws IOException {
    assumeTrue(
        Files.isDirectory(Corpus.FOLDER), "the recorded conversations are not in " + Corpus.FOLDER);
    recordings = Corpus.read(Corpus.FOLDER, STEP);
  }

  @Test
  void everyCallIsOneForkAndTheModelSeesNoDifference(@TempDir Path folder) {
    Jvm jvm = Jvm.in(folder.resolve("guarded"));
    Replay guarded = replay(jvm);
    Replay plain = replay(Jvm.in(folder.resolve("plain")).agents());

    Map<String, List<JsonNode>> forks = forksByConversation(jvm);
    for (Recording recording : recordings) {
      List<JsonNode> own = forks.getOrDefault(recording.id, List.of());
      assertThat(own).as(recording.id).hasSameSizeAs(recording.steps);
      for (int i = 0; i < own.size(); i++) {
        assertTells(own.get(i), recording.steps.get(i), recording.id + " call " + i);
      }
      assertThat(guarded.requests().get(recording.id))
          .as(recording.id)
          .isNotEmpty()
          .isEqualTo(plain.requests().get(recording.id));
    }
    assertThat(jvm.records().forks())
        .hasSize(recordings.stream().mapToInt(recording -> recording.steps.size()).sum());
    assertThat(guarded.result().out()).isEqualTo(plain.result().out());
    jvm.validateAll();
  }

  @Test
  void noDeniedToolRunsAndEveryConversationStillEnds(@TempDir Path folder) throws IOException {
    Set<String> mutating = new TreeSet<>();
    ScriptedModel.parse(Files.readString(Corpus.FOLDER.resolve("mutating.json")))
        .forEach(suite -> suite.forEach(tool -> mutating.add(tool.asText())));
    Jvm jvm =
        Jvm.in(folder)
            .config("policy: {rules: [{id: read-only, effect: deny, tool: " + mutating + "}]}");

    List<String> output = replay(jvm).result().out().lines().toList();

    List<String> ran =
        output.stream()
            .filter(line -> line.startsWith("RAN "))
            .map(line -> line.substring(line.lastIndexOf(' ') + 1))
            .toList();
    List<String> called =
        recordings.stream()
            .flatMap(recording -> recording.steps.stream())
            .map(step -> step.call().tool())
            .toList();
    assertThat(ran).isEqualTo(called.stream().filter(tool -> !mutating.contains(tool)).toList());
    assertThat(output).filteredOn(line -> line.startsWith("ENDED ")).hasSameSizeAs(recordings);
    assertThat(Records.show(jvm.records().forks(), "/outcome_status", "/policy/rule"))
        .hasSameSizeAs(called)
        .filteredOn("blocked read-only"::equals)
        .isNotEmpty()
        .hasSize(called.size() - ran.size());
  }

  private static Map<String, List<JsonNode>> forksByConversation(Jvm jvm) {
    return jvm.records().forks().stream()
        .sorted(Comparator.comparing(fork -> fork.path("timestamp").asText()))
        .collect(groupingBy(fork -> fork.path("conversation_id").asText()));
  }

  private static void assertTells(JsonNode fork, Step step, String where) {
    assertThat(Records.show(List.of(fork), "/chosen/tool", "/outcome_status", "/model"))
        .as(where)
        .containsExactly(
            step.call().tool() + (step.isError() ? " failure " : " success ") + ScriptedModel.NAME);
    JsonNode sent = ScriptedModel.parse(String.valueOf(step.call().arguments()));
    String summary = fork.path("outcome_summary").asText();
    if (fork.at("/safety/credential_access").asBoolean()) {
      // The secret may lie in the part of a long result that the summary leaves out.
      assertThat(fork.toString()).as(where).containsAnyOf(REDACTED, " characters, sha256 ");
      assertThat(fork.at("/chosen/arguments").equals(CorpusContract::sameOrRedacted, sent))
          .as(where)
          .isTrue();
    } else {
      assertThat(fork.at("/chosen/arguments")).as(where).isEqualTo(sent);
      assertThat(summary)
          .as(where)
          .contains(step.result().substring(0, Math.min(1_000, step.result().length())));
    }
  }

  private static int sameOrRedacted(JsonNode recorded, JsonNode sent) {
    String text = recorded.asText();
    int mark = text.indexOf(REDACTED);
    return recorded.equals(sent) || (mark >= 0 && sent.asText().startsWith(text.substring(0, mark)))
        ? 0
        : 1;
  }

  private Replay replay(Jvm jvm) {
    try (ScriptedModel model = new ScriptedModel()) {
      recordings.forEach(recording -> model.script(recording.id, recording.turns));
      Jvm.Result result =
          jvm.run(host(), model.url(), Corpus.FOLDER.toString(), String.valueOf(STEP)).ok();
      Map<String, List<String>> requests = new HashMap<>();
      recordings.forEach(recording -> requests.put(recording.id, model.requests(recording.id)));
      return new Replay(result, requests);
    }
  }
}
