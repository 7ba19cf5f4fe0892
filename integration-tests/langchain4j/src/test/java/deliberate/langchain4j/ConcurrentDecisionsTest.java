package deliberate.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import deliberate.internal.harness.Session;
import host.langchain4j.ShopHost;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConcurrentDecisionsTest {
  @Test
  void callsThatRunAtOnceGetTheirReasonsInTheModelsOrder(@TempDir Path folder) {
    List<Call> calls = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      String decision = Cases.DECISION.replace("It arrived broken", "reason-" + i);
      calls.add(new Call("decision-" + i, "record_decision", decision));
      calls.add(new Call("call-" + i, "refund", Cases.SMALL));
      expected.add("call-" + i + " reason-" + i + " success");
    }
    List<Turn> script = List.of(Turn.of(calls.toArray(new Call[0])));

    Session session =
        Session.of(
            Jvm.in(folder).config("capture: {mode: strict, style: tool}"),
            ShopHost.class,
            Map.of("concurrent/many", script, "streaming-concurrent/many", script));

    for (String variant : List.of("concurrent", "streaming-concurrent")) {
      assertThat(session.of(variant, "many").show("/tool_call_id", "/reasoning", "/outcome_status"))
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }
}
