package deliberate.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Deliberate;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel;
import host.faults.Container;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedeploymentTest {
  private static final String RULES =
      """
          - {id: review, tool: refund, when: "size(history) > 0", effect: require_approval}
      capture: {mode: best-effort}
      identity: {id: mdc.user}
      """;

  @TempDir Path home;

  @Test
  void anUndeployedApplicationsLoaderIsCollected() throws Exception {
    String api = Deliberate.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    Stream<String> libraries =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.matches(".*(langchain4j|jackson|slf4j)[^/]*\\.jar"));
    String application =
        Stream.concat(Stream.of(Site.HOSTS, api), libraries).collect(joining(File.pathSeparator));
    // Soft references would keep a loader until memory ran short.
    Jvm site = Site.in(home).config(Site.CONFIG + RULES).options("-XX:SoftRefLRUPolicyMSPerMB=0");

    try (ScriptedModel model = new ScriptedModel()) {
      var track = new ScriptedModel.Call("c", "track", "{\"parcel\":{\"id\":\"A\",\"grams\":3}}");
      for (int i = 0; i < 3; i++) {
        model.script("deployment " + i, List.of(ScriptedModel.Turn.of(track)));
      }
      try (Jvm.Running container = site.start(Container.class, application, model.url())) {
        assertThat(container.awaitOutput("collected [")).contains("collected [true, true, true]");
        container.process().getOutputStream().close();
        container.await().ok();
      }
    }
    assertThat(Records.show(site.records().forks(), "/source", "/chosen/tool", "/outcome_status"))
        .filteredOn(fork -> fork.endsWith("success"))
        .hasSize(12)
        .containsOnly(
            "langchain4j track success",
            "method pay success",
            "api ship success",
            "resume refund success");
  }
}
