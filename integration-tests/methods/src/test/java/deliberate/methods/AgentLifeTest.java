package deliberate.methods;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jdk;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import host.life.LifeHost;
import host.life.LoggingHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AgentLifeTest {
  private static final String GUARD = "methods: [{class: host.life.LifeHost, method: pay}]\n";
  private static final String RULE = "policy: {rules: [{id: never, tool: other, effect: deny}]}\n";

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("deliberate.internal.harness.Jdk#all")
  void aRenamedJarSaysOneLineOnStderrAndShowsTheHostNoLibrary(Jdk jdk) throws IOException {
    Path renamed = Files.copy(Jvm.JAR, folder.resolve("my guard.jar"));

    Jvm.Result result =
        Jvm.in(folder).on(jdk).agents("-javaagent:" + renamed).run(LifeHost.class, "look");

    assertThat(result.ok().out().lines()).containsExactly("main", "paying first", "null null");
    assertThat(result.err().lines())
        .containsExactly(
            "deliberate: no config, mode enforce with no rules, capture passive, recording to "
                + folder.toRealPath().resolve(".deliberate"));
    assertThat(folder.resolve(".deliberate")).doesNotExist();
  }

  @Test
  void theHostStillChoosesItsLogManager() {
    Jvm jvm =
        Jvm.in(folder)
            .config(
                "policy: {rules: [{when: 'args.all(key, key.matches(\"a+\"))', effect: deny}]}");

    assertThat(jvm.run(LoggingHost.class).ok().out().strip()).isEqualTo("Chosen");
  }

  @Test
  void aConfigSavedAsYmlIsFound() throws IOException {
    Files.writeString(folder.resolve("deliberate.yml"), RULE);

    assertThat(Jvm.in(folder).run(LifeHost.class).ok().err()).contains("deliberate.yml, mode");
  }

  @Test
  void aYmlThatAnEmptyYamlHidesIsWarnedOf() throws IOException {
    Files.writeString(folder.resolve("deliberate.yml"), RULE);
    Files.writeString(folder.resolve("deliberate.yaml"), "");
    String warning = "deliberate.yaml is in use, and the deliberate.yml beside it is ignored";

    assertThat(Jvm.in(folder).run(LifeHost.class).ok().err()).containsOnlyOnce(warning);
    assertThat(Jvm.in(folder).cli("approvals", "list").ok().err()).containsOnlyOnce(warning);
    assertThat(Jvm.in(folder).cli("mcp", "--", "true").err()).containsOnlyOnce(warning);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aConfigInAFolderThatTheLocaleCannotNameStopsTheJvm() throws Exception {
    String make = "name=$(printf 'caf\\303\\251'); mkdir -p $name/app; ln -s $name link";
    assertThat(new ProcessBuilder("sh", "-c", make).directory(folder.toFile()).start().waitFor())
        .isZero();

    Jvm.Result result =
        Jvm.in(folder.resolve("link/app"))
            .config(RULE)
            .environment("LC_ALL", "C")
            .run(LifeHost.class);

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("deliberate.yaml", "LC_ALL=C.UTF-8");
  }

  @Test
  void aTypoStopsTheJvmWithTheLineAndTheNearestKey() {
    Jvm.Result result =
        Jvm.in(folder)
            .config("policy:\n  rules:\n    - id: a\n      efect: deny\n")
            .run(LifeHost.class);

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err())
        .contains("deliberate.yaml:4", "\"efect\"", "\"effect\"")
        .doesNotContain("\tat ");
  }

  @Test
  void aNamedConfigThatIsMissingStopsTheJvm() {
    Jvm.Result result =
        Jvm.in(folder)
            .config(GUARD)
            .agents("-javaagent:" + Jvm.JAR + "=gone.yaml")
            .run(LifeHost.class);

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("gone.yaml");
  }

  @Test
  void anUnwritableJournalStopsAGuardedToolAndOnlyWarnsAPassiveOne() throws IOException {
    Files.writeString(folder.resolve(".deliberate"), "in the way");

    Jvm.Result guarded = Jvm.in(folder).config(GUARD + RULE).run(LifeHost.class);
    Jvm.Result passive = Jvm.in(folder).config(GUARD).run(LifeHost.class);

    assertThat(guarded.out()).doesNotContain("paying");
    assertThat(guarded.err()).contains("PolicyDeniedException", "cannot be written");
    assertThat(passive.ok().out()).contains("paying first");
    assertThat(passive.err()).contains("warning", "cannot be written");
  }

  @Test
  void aKilledWriterLeavesAnUnknownForkAndALiveOneIsLeftAlone() throws InterruptedException {
    Jvm jvm = Jvm.in(folder).config(GUARD);
    try (Jvm.Running host = jvm.start(LifeHost.class, "hang")) {
      host.awaitOutput("paying hang");
      jvm.cli("recover").ok();
      assertThat(jvm.records().seals()).isEmpty();
    }

    assertThat(jvm.run(LifeHost.class).ok().err()).contains("sealed 1 run");

    assertThat(
            Records.show(
                jvm.records().lines(),
                "/chosen/arguments/what",
                "/outcome_status",
                "/seal/recovered"))
        .containsExactly(
            "first success -",
            "hang unknown -",
            "- unknown true",
            "first success -",
            "- unknown -");
    jvm.validateAll();
  }

  @Test
  void aCallInAShutdownHookIsInsideTheSealAndCarriesItsProvenance() {
    Jvm jvm =
        Jvm.in(folder)
            .config(GUARD + "labels: {service: pay}")
            .environment("GITHUB_ACTIONS", "true")
            .environment("GITHUB_RUN_ID", "42")
            .environment("GITHUB_SHA", "abc123");

    jvm.run(LifeHost.class, "hook").ok();

    assertThat(
            Records.show(
                jvm.records().lines(),
                "/chosen/arguments/what",
                "/labels/service",
                "/git/commit",
                "/ci/run_id"))
        .isEqualTo(List.of("first pay abc123 42", "late pay abc123 42", "- pay abc123 42"));
    assertThat(folder.resolve(".deliberate/intents")).isEmptyDirectory();
  }
}
