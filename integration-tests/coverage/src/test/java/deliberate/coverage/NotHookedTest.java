package deliberate.coverage;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.ScriptedModel.Turn;
import deliberate.internal.harness.Session;
import host.coverage.UnhookedHost;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is not hooked is named, on stderr and by {@code doctor}, or is stopped. */
class NotHookedTest {
  private static final String RANGE =
      "langchain4j 1.0.1 is not supported (Deliberate supports 1.11.0 to 1.x)";

  @TempDir Path folder;

  @Test
  void aKnownFrameworkAndAKnownClientAreNamedAndDoctorSaysWhatToDo() {
    Session session = chat(Cases.POLICY, "kernel", "client");

    assertThat(session.of("kernel", "wipe").effects()).containsExactly("wiped all");
    assertThat(session.of("client", "wipe").ending()).startsWith("ANSWER");
    assertThat(session.result().err())
        .containsOnlyOnce("Semantic Kernel is not hooked")
        .containsOnlyOnce("The Azure OpenAI client is not hooked");
    Jvm.Result doctor = session.jvm().cli("doctor");
    assertThat(doctor.exit()).isEqualTo(1);
    assertThat(doctor.out() + doctor.err())
        .contains(
            "The agent ran in host.coverage.UnhookedHost",
            "Semantic Kernel is not hooked",
            "under methods:")
        .doesNotContain("-javaagent");
  }

  @Test
  void whereCoverageIsRequiredTheirModelIsNeverAsked() {
    Session session = chat("coverage: require\n" + Cases.POLICY, "kernel", "client");

    for (String variant : List.of("kernel", "client")) {
      assertThat(session.of(variant, "wipe").requests()).isEmpty();
      assertThat(session.of(variant, "wipe").ending())
          .contains("ERROR", "coverage is required", "is not hooked", "under methods:");
    }
  }

  @Test
  void aReleaseOutsideTheRangeIsStoppedWithAnErrorThatNamesTheRange() {
    Session session = chat(Cases.POLICY, "old");

    assertThat(session.of("old", "wipe").effects()).isEmpty();
    assertThat(session.of("old", "wipe").ending()).contains("ERROR", RANGE, "mode: observe");
    assertThat(session.jvm().cli("doctor").out()).contains(RANGE);
  }

  @Test
  void inObserveModeAllOfThemAreLeftAlone() {
    Session session =
        chat(
            "mode: observe\ncoverage: require\ncapture: {mode: strict}\n" + Cases.POLICY,
            "old",
            "kernel");

    assertThat(session.of("kernel", "wipe").effects()).containsExactly("wiped all");
    assertThat(session.of("old", "wipe").effects()).containsExactly("wiped all");
    assertThat(session.of("old", "wipe").requests().get(0)).doesNotContain("_deliberation");
    assertThat(session.jvm().records().files()).isEmpty();
    assertThat(session.result().err()).containsOnlyOnce(RANGE).doesNotContain("Error", "failed");
  }

  private Session chat(String config, String... variants) {
    Map<String, List<Turn>> scripts = new HashMap<>();
    for (String variant : variants) {
      String tool = variant.equals("kernel") ? "shop-wipe" : "wipe";
      scripts.put(variant + "/wipe", Cases.once(tool, "{\"target\":\"all\"}"));
    }
    return Session.of(Jvm.in(folder).config(config), UnhookedHost.class, scripts);
  }
}
