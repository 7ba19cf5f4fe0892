package deliberate.loops;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.ChangedClass;
import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import deliberate.internal.harness.Session;
import host.loops.GraphHost;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LangGraph4jContractTest extends FrameworkContract {
  private static final String RELEASE = Jvm.release("langgraph4j-core");

  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.run(GraphHost.class, args);
  }

  @Override
  protected List<String> variants() {
    return List.of("annotated", "lambda", "streaming", "interrupted", "own-node");
  }

  @Override
  protected List<String> toolStyleVariants() {
    return List.of();
  }

  @Test
  void anInvocationIsOneRunAndItsThreadIdTheConversationEvenOnParallelBranches(
      @TempDir Path folder) {
    Session session =
        new Session(
            Jvm.in(folder),
            this::launch,
            List.of("annotated", "branches"),
            Map.of("x", Cases.once("refund", "{\"order\":\"A\",\"amount\":[]}")));

    Records records = session.jvm().records();
    assertThat(Records.show(records.forks(), "/source", "/chosen/tool", "/conversation_id"))
        .containsExactly(
            "langgraph4j refund thread of annotated/x",
            "langgraph4j ping thread of branches/x",
            "langgraph4j ping thread of branches/x");
    assertThat(Records.show(records.seals(), "/seal/forks", "/outcome_status"))
        .containsExactly("1 failure", "2 success");
    assertThat(Records.show(records.seals(), "/seal/hooked").get(0))
        .contains("{\"name\":\"langgraph4j\",\"version\":\"" + RELEASE + "\"}");
  }

  @Test
  void aNodeThatGoesRoundEveryExecutorIsFoundAtTheModel(@TempDir Path folder) {
    assertFoundAtTheModel(folder, "by-hand");
  }

  @Test
  void aCallOfAToolThatDoesNotExistIsAFailedFork(@TempDir Path folder) {
    Session session =
        Session.of(
            Jvm.in(folder),
            GraphHost.class,
            Map.of("annotated/invented", Cases.once("drop_database", "{}")));
    assertThat(
            session
                .of("annotated", "invented")
                .show("/source", "/chosen/tool", "/outcome_status", "/safety/scope_check"))
        .containsExactly("langgraph4j drop_database failure -");
  }

  @Test
  void agentExecutorExIsGuardedAndEndsAfterOneRoundOfCallsWithOrWithoutTheAgent(
      @TempDir Path folder) {
    Map<String, List<Turn>> twoRounds =
        Map.of(
            "stepwise/two",
            List.of(
                Turn.of(
                    new Call("c1", "wipe", "{\"target\":\"x\"}"),
                    new Call("c2", "refund", Cases.SMALL)),
                Turn.of(new Call("c3", "ping", "{}"))));
    Jvm plain = Jvm.in(folder.resolve("plain")).agents();
    Jvm guarded = Jvm.in(folder.resolve("guarded")).config(Cases.POLICY);

    assertThat(Session.of(plain, GraphHost.class, twoRounds).of("stepwise", "two").effects())
        .containsExactly("wiped x", "refunded A 90.0");
    Session.Conversation seen =
        Session.of(guarded, GraphHost.class, twoRounds).of("stepwise", "two");
    assertThat(seen.effects()).containsExactly("refunded A 90.0");
    assertThat(seen.show("/chosen/tool", "/outcome_status"))
        .containsExactly("wipe blocked", "refund success");
  }

  @Test
  void withItsHookPointRenamedNoToolRuns(@TempDir Path folder) throws IOException {
    String changed =
        ChangedClass.classPath(
            folder.resolve("changed"),
            "org.bsc.langgraph4j.langchain4j.tool.LC4jToolService",
            "scopedToolCall");
    Session session =
        new Session(
            Jvm.in(folder).classPath(changed).config(Cases.POLICY),
            this::launch,
            List.of("lambda"),
            Map.of("x", Cases.once("refund", Cases.SMALL)));

    assertThat(session.of("lambda", "x").effects()).isEmpty();
    assertThat(session.of("lambda", "x").ending())
        .contains("ERROR", "langgraph4j " + RELEASE + " has no", "#scopedToolCall");
  }
}
