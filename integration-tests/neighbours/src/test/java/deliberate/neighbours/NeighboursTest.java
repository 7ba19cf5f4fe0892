package deliberate.neighbours;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.ChangedClass;
import deliberate.internal.harness.Jdk;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import deliberate.internal.harness.Session;
import host.neighbours.Assistants;
import host.neighbours.Mocks;
import host.neighbours.OwnLibraries;
import host.neighbours.ParallelLoaders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class NeighboursTest {
  private static final String HOOKED_CLASS = "dev.langchain4j.service.tool.ToolService";
  private static final String GUARDED_WIPE =
      "methods: [{class: host.neighbours.Assistants.Tools, method: wipe}]\n" + Cases.POLICY;
  private static final Map<String, List<Turn>> CASES =
      Map.of(
          "allow", Cases.once("refund", Cases.SMALL),
          "deny", Cases.once("wipe", "{\"target\":\"all\"}"));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void besideOpenTelemetryInEitherOrderCallsAreGatedAndTraced(boolean oursFirst) {
    List<String> jars =
        List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));
    String tracer =
        jars.stream()
            .filter(jar -> jar.contains("opentelemetry-javaagent"))
            .findAny()
            .orElseThrow();
    String theirs = "-javaagent:" + tracer;
    String ours = "-javaagent:" + Jvm.JAR;
    Jvm jvm =
        Jvm.in(folder)
            .on(oursFirst ? Jdk.current() : Jdk.newest())
            .config(Cases.POLICY)
            .agents(oursFirst ? ours : theirs, oursFirst ? theirs : ours)
            .classPath(
                String.join(
                    File.pathSeparator, jars.stream().filter(jar -> !jar.equals(tracer)).toList()))
            .options(
                "-Dotel.traces.exporter=console",
                "-Dotel.metrics.exporter=none",
                "-Dotel.logs.exporter=none",
                "-Dotel.instrumentation.methods.include="
                    + HOOKED_CLASS
                    + "[executeWithErrorHandling]");
    Stream.of("aws", "gcp", "azure")
        .forEach(cloud -> jvm.options("-Dotel.resource.providers." + cloud + ".enabled=false"));

    Session session = chat(jvm, Assistants.class);

    assertGated(session);
    assertThat(session.result().err()).contains("'POST'", "'ToolService.executeWithErrorHandling'");
  }

  @Test
  void aHostKeepsItsOwnLibrariesAndTheGateOutlivesItsRewritingOfTheHookPoint() {
    Session session = chat(Jvm.in(folder).config(Cases.POLICY), OwnLibraries.class);

    assertGated(session);
    assertThat(session.result().out())
        .contains(
            "jackson 2.18.9",
            "yaml {a=1} snakeyaml-1.33.jar",
            "asm asm-9.2.jar",
            "buddy byte-buddy-1.14.18.jar",
            "TRACED");
    assertThat(Records.show(session.jvm().records().seals(), "/seal/hooked"))
        .containsOnly("[{\"name\":\"langchain4j\",\"version\":\"1.14.1\"}]");
  }

  @Test
  void aGuardedMethodThatMockitoSpiesOnOrMocksIsStillGuardedAfterwards() {
    Jvm.Result result = Jvm.in(folder).config(GUARDED_WIPE).run(Mocks.class).ok();

    assertThat(result.out().lines())
        .containsExactly("real: denied", "spy: denied", "mock: stubbed", "real: denied");
  }

  @ParameterizedTest
  @MethodSource("deliberate.internal.harness.Jdk#all")
  void classesThatLoadAtOnceAreWovenInSilenceWhateverTheHostsByteBuddyProperties(Jdk jdk)
      throws IOException {
    Path dump = Files.createDirectory(folder.resolve("dump"));
    Jvm jvm =
        Jvm.in(folder)
            .on(jdk)
            .config(GUARDED_WIPE)
            .options(
                "-Dnet.bytebuddy.generate=true",
                "-Dnet.bytebuddy.processor=CLASS_FILE_API_ONLY",
                "-Dnet.bytebuddy.dump=" + dump);

    Jvm.Result result = jvm.run(ParallelLoaders.class).ok();

    assertThat(result.out().lines()).containsExactly("denied 16", "properties unchanged: true");
    assertThat(result.err().lines()).singleElement().asString().contains("recording to");
    assertThat(dump).isEmptyDirectory();
  }

  @Test
  void aRenamedHookPointStopsToolsWhenEnforcing() throws IOException {
    Session session = chat(withRenamedHookPoint().config(Cases.POLICY), Assistants.class);

    assertThat(session.result().out()).doesNotContain("RAN");
    assertThat(session.of("plain", "allow").ending())
        .contains(
            "ERROR", "langchain4j 1.14.1 has no " + HOOKED_CLASS + "#executeWithErrorHandling");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "mode: observe\n" + Cases.POLICY})
  void aRenamedHookPointOnlyWarnsWhenNothingIsEnforced(String config) throws IOException {
    Session session = chat(withRenamedHookPoint().config(config), Assistants.class);

    assertThat(session.of("plain", "deny").effects()).containsExactly("wiped all");
    assertThat(session.of("plain", "deny").ending()).isEqualTo("ANSWER done");
    assertThat(session.result().err()).containsOnlyOnce("has no " + HOOKED_CLASS);
  }

  @Test
  void onVirtualThreadsEachCallLandsInItsOwnConversationsRun() {
    assumeTrue(Jdk.newest().version() >= 21, "no Java 25: set JAVA25_HOME");
    Jvm jvm = Jvm.in(folder).on(Jdk.newest()).config(Cases.POLICY);
    try (ScriptedModel model = new ScriptedModel()) {
      for (int i = 0; i < 50; i++) {
        model.script(
            "virtual/" + i,
            List.of(
                Turn.of(
                    new Call("c1", "thread", "{}"),
                    new Call("c2", "wipe", "{\"target\":\"virtual/" + i + "\"}"))));
      }
      assertThat(jvm.run(Assistants.class, model.url(), "virtual/").ok().out())
          .contains("ANSWER all")
          .doesNotContain("RAN");
    }

    Records records = jvm.records();
    assertThat(Records.show(records.seals(), "/seal/forks")).hasSize(50).containsOnly("2");
    for (int i = 0; i < 50; i++) {
      var forks = records.forksOf("virtual/" + i);
      assertThat(Records.show(forks, "/chosen/arguments/target", "/outcome_status"))
          .containsExactlyInAnyOrder("- success", "virtual/" + i + " blocked");
      assertThat(Records.show(forks, "/outcome_summary")).contains("VirtualThread");
    }
  }

  private Jvm withRenamedHookPoint() throws IOException {
    return Jvm.in(folder)
        .classPath(
            ChangedClass.classPath(
                folder.resolve("changed"), HOOKED_CLASS, "executeWithErrorHandling"));
  }

  private static Session chat(Jvm jvm, Class<?> host) {
    return new Session(jvm, (same, args) -> same.run(host, args), List.of("plain"), CASES);
  }

  private static void assertGated(Session session) {
    assertThat(session.of("plain", "allow").effects()).containsExactly("refunded A 90.0");
    assertThat(session.of("plain", "allow").show("/outcome_status")).containsExactly("success");
    assertThat(session.of("plain", "deny").effects()).isEmpty();
    assertThat(session.of("plain", "deny").show("/outcome_status")).containsExactly("blocked");
  }
}
