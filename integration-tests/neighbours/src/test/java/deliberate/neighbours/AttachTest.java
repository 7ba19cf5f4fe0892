package deliberate.neighbours;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.Jdk;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.Session;
import host.neighbours.LateHost;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AttachTest {
  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("deliberate.internal.harness.Jdk#all")
  void whatWasLoadedBeforeTheAttachIsGuardedAndCatchesRefusalsByType(Jdk jdk) throws IOException {
    Files.writeString(
        folder.resolve("late.yaml"),
        Cases.POLICY
            + """
            capture: {mode: strict, tools: refund}
            methods: [{class: host.neighbours.Assistants.Tools, method: wipe}]
            """);
    Jvm jvm = Jvm.in(folder).on(jdk).agents().options("-Djar=" + Jvm.JAR).config("\nmdoe: observe");

    Session session =
        new Session(
            jvm,
            (same, args) -> same.run(LateHost.class, args),
            List.of("early"),
            Map.of("x", Cases.once("refund", Cases.DELIBERATED)));

    assertThat(session.result().out())
        .containsSubsequence(
            "before done wiped early",
            "no engine: java.lang.IllegalStateException: Deliberate has no engine",
            "not on the class path: java.lang.IllegalStateException",
            "add deliberate:agent",
            "missing.jar does not exist",
            "bad config: java.lang.IllegalStateException: Deliberate cannot attach: ",
            "deliberate.yaml:2",
            "did you mean \"mode\"",
            "first: true",
            "second: false",
            "API refused true",
            "method refused true")
        .doesNotContain("wiped late");
    assertThat(session.result().err()).containsOnlyOnce("recording to");
    assertThat(session.of("early", "x").requests().get(0)).contains("_deliberation");
    assertThat(Records.show(jvm.records().forks(), "/source", "/outcome_status"))
        .containsExactlyInAnyOrder("api blocked", "method blocked", "langchain4j success");
    assertThat(jvm.records().seals()).hasSameSizeAs(jvm.records().files());
  }

  @Test
  void attachingAfterTheApiHasStartedAsALibraryIsRefusedAndUnderTheAgentChangesNothing() {
    Jvm jvm =
        Jvm.in(folder)
            .classPath(System.getProperty("java.class.path") + File.pathSeparator + Jvm.JAR);

    assertThat(jvm.run(LateHost.TooLate.class).ok().out()).contains("attach: false");
    assertThat(jvm.agents().run(LateHost.TooLate.class).ok().out())
        .contains("call Deliberate.attach before any other use of the API");
  }
}
