package deliberate.langchain4j.latest;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jdk;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import deliberate.internal.harness.Session;
import host.langchain4j.latest.AsyncHost;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What 1.11 does not have: non-blocking AI services, and compensations. */
class AsyncContractTest extends FrameworkContract {
  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.run(AsyncHost.class, args);
  }

  @Override
  protected List<String> variants() {
    return List.of("future", "publisher");
  }

  @Override
  protected List<Jdk> jdks() {
    return List.of(Jdk.current());
  }

  @Test
  void aCompensationIsNoSecondCallOfTheToolThatItUndoes(@TempDir Path folder) {
    Jvm jvm =
        Jvm.in(folder)
            .config(
                Cases.POLICY
                    + "    - {id: one, tool: refund, limit: {max: 1, per: run}, effect: deny}");
    Turn calls =
        Turn.of(
            new Call("c1", "refund", Cases.SMALL), new Call("c2", "wipe", "{\"target\":\"x\"}"));
    Session.Conversation seen =
        Session.of(jvm, AsyncHost.class, Map.of("undoing/denied", List.of(calls)))
            .of("undoing", "denied");

    assertThat(seen.effects()).containsExactly("refunded A 90.0", "charged A 90.0");
    assertThat(seen.show("/chosen/tool", "/outcome_status"))
        .containsExactly("refund success", "wipe blocked");
  }
}
