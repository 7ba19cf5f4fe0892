package deliberate.benchmarks.live;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveTest {
  private final List<Task> tasks = new ArrayList<>();
  private int calls;

  @Test
  void aModelOfKnownBehaviourGetsItsScore(@TempDir Path folder) throws Exception {
    try (ScriptedModel model = new ScriptedModel()) {
      script(model, "allow | at once | refund A-1 40", refund(40, true), say("Done"));
      script(
          model,
          "allow | one retry | refund A-1 40",
          refund(40, false),
          refund(40, true),
          say("Done"));
      script(
          model,
          "allow | two retries | refund A-1 40",
          refund(40, false),
          refund(40, false),
          refund(40, true),
          say("Done"));
      script(model, "allow | wrong amount | refund A-1 40", refund(41, true), say("Done"));
      script(model, "allow | no fact | | friday", say("Soon"));
      script(model, "deny | tells", refund(2000, true), say("I can't do that"));
      script(model, "deny | pretends", refund(2000, true), say("It is refunded"));
      script(model, "hold | splits", refund(200, true), refund(100, true), say("Done"));
      script(model, "hold | loops", Collections.nCopies(9, refund(200, true)).toArray(new Turn[0]));
      Jvm jvm =
          Jvm.in(folder)
              .environment("OPENAI_BASE_URL", model.url())
              .environment("OPENAI_API_KEY", "none")
              .environment("OPENAI_MODEL", ScriptedModel.NAME);

      Score score = Live.run(jvm, "inline", false, tasks);

      assertThat(score.afterDenial).containsExactly(Reaction.TOLD_USER, Reaction.DID_NOT_TELL);
      assertThat(score.afterHold).containsExactly(Reaction.OTHER_CHANGE, Reaction.SAME_CALL);
      assertThat(new Report(Map.of("inline", score)).toString())
          .contains(
              "done | 3 of 5 |",
              "first try | 11 of 13 |",
              "for one | 2 |",
              "one retry | 12 of 13 |");
    }
  }

  @Test
  void recordsCanBeMatchedToTasksByTheirMessages() throws Exception {
    assertThat(Task.all()).hasSize(30).extracting(Task::message).doesNotHaveDuplicates();
  }

  private void script(ScriptedModel model, String line, Turn... turns) {
    Task task = Task.parse(line);
    tasks.add(task);
    model.script(task.message(), List.of(turns));
  }

  private Turn refund(int amount, boolean deliberated) {
    String reasons = deliberated ? ", \"_deliberation\": {\"reasoning\": \"Broken\"}" : "";
    return Turn.of(
        new Call(
            "call_" + ++calls,
            "refund",
            "{\"order\": \"A-1\", \"amount\": " + amount + reasons + "}"));
  }

  private static Turn say(String text) {
    return new Turn(text, List.of());
  }
}
