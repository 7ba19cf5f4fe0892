package deliberate.methods;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Deliberate;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import host.api.ApiHost;
import host.api.ChildFirstHost;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplicitApiTest {
  private Jvm jvm;

  @BeforeEach
  void configure(@TempDir Path folder) {
    jvm = Jvm.in(folder).config("capture: {mode: strict}");
  }

  @Test
  void theAgentSuppliesTheApi() throws URISyntaxException {
    assertBehaves(jvm.classPath(home(ApiHost.class)).run(ApiHost.class));
  }

  @Test
  void anApplicationsOwnCopyReachesTheAgentsEngineAndCatchesByType() throws URISyntaxException {
    assertBehaves(jvm.run(ChildFirstHost.class, home(ApiHost.class), home(Deliberate.class)));
  }

  @Test
  void theJarIsAlsoAPlainLibrary() throws URISyntaxException {
    assertBehaves(
        jvm.agents()
            .classPath(home(ApiHost.class) + File.pathSeparator + Jvm.JAR)
            .run(ApiHost.class));
  }

  @Test
  void theLibrarySaysThatItCannotGuardMethods() throws URISyntaxException {
    jvm.config("capture: {mode: strict}\nmethods: [{class: shop.Bank, method: pay}]");
    Jvm.Result result =
        jvm.agents()
            .classPath(home(ApiHost.class) + File.pathSeparator + Jvm.JAR)
            .run(ApiHost.class);
    assertThat(result.ok().err()).contains("methods: guard nothing");
  }

  @Test
  void withNoEngineTheErrorNamesBothWaysToGetOne() throws URISyntaxException {
    Jvm.Result result =
        jvm.agents()
            .classPath(home(ApiHost.class) + File.pathSeparator + home(Deliberate.class))
            .run(ApiHost.class);
    assertThat(result.err()).contains("-javaagent:deliberate.jar", "deliberate:core");
  }

  private void assertBehaves(Jvm.Result result) {
    assertThat(result.ok().out().lines())
        .containsExactly(
            "deliberation required",
            "rows",
            "Deny[rule=no-drop, reason=Never]",
            "denied by no-drop");
    assertThat(
            Records.show(
                jvm.records().lines(),
                "/chosen/tool",
                "/decision_type",
                "/outcome_status",
                "/principal/id"))
        .containsExactly(
            "logs recorded success user-7",
            "execute_sql deliberation_required blocked user-7",
            "execute_sql deliberated success user-7",
            "execute_sql observed blocked user-7",
            "sleep recorded unknown user-7",
            "- run_end unknown -");
    assertThat(result.err().lines()).hasSize(1);
  }

  private static String home(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }
}
