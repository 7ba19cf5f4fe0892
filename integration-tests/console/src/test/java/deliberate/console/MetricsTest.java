package deliberate.console;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import host.console.MeteredHost;
import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetricsTest {
  private static final String CONFIG =
      """
      policy:
        rules:
          - {id: big, tool: refund, effect: require_approval}
          - {id: no-drop, tool: drop, effect: deny}
      """;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void verdictsReachTheHostsRegistryAndItsTraceReachesTheRecords(
      boolean underAgent, @TempDir Path folder) {
    Jvm jvm = Jvm.in(folder).config(CONFIG);
    if (!underAgent) {
      jvm.agents().classPath(System.getProperty("java.class.path") + File.pathSeparator + Jvm.JAR);
    }
    String out = jvm.run(MeteredHost.class).ok().out();

    assertThat(out)
        .contains(
            "[tag(rule=none), tag(tool=look), tag(verdict=allowed)] 1.0",
            "[tag(rule=no-drop), tag(tool=drop), tag(verdict=denied)] 1.0",
            "[tag(rule=big), tag(tool=refund), tag(verdict=held)] 1.0",
            "timed 3",
            "pending 1.0",
            "series 201");
    assertThat(Records.show(jvm.records().forksOf("traced"), "/trace_id"))
        .hasSize(3)
        .allSatisfy(id -> assertThat(out.lines()).contains("trace " + id));
    assertThat(Records.show(jvm.records().forksOf("untraced"), "/trace_id")).containsOnly("-");
  }
}
