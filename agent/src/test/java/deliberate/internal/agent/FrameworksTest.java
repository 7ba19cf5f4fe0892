package deliberate.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.agent.weave.Framework;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the manual and the soak to the agent's tables. */
class FrameworksTest {
  private static final Path ROOT = Path.of(System.getProperty("deliberate.root"));

  @Test
  void theManualGivesEachFrameworksRangeAndNewestTestedRelease() throws IOException {
    List<String> rows =
        Pattern.compile("(?m)^\\|[^|]+\\| `([a-z4-]+)` \\| ([^|]+) \\| ([^|]+) \\|$")
            .matcher(read("docs/frameworks.md"))
            .results()
            .map(row -> String.join(", ", row.group(1), row.group(2), row.group(3)))
            .toList();

    assertThat(rows)
        .containsExactlyInAnyOrderElementsOf(
            Frameworks.ALL.stream().map(FrameworksTest::row).toList());
  }

  @Test
  void theManualNamesAllThatIsKnownAndNotHooked() throws IOException {
    String manual = read("docs/frameworks.md");

    assertThat(KnownUnhooked.ALL)
        .extracting(entry -> entry.name().replaceAll("^The | client$", ""))
        .allSatisfy(name -> assertThat(manual.contains(name)).as(name).isTrue());
  }

  @Test
  void theSoakChecksTheReleasesOfEveryArtifactThatIsHooked() throws IOException {
    List<String> names =
        read("integration-tests/versions/contracts.txt")
            .lines()
            .skip(1)
            .map(line -> line.substring(0, line.indexOf(' ')))
            .toList();

    assertThat(ReleaseCheck.TOOL_CALLS.keySet()).hasSameElementsAs(names);
    assertThat(Frameworks.ALL)
        .filteredOn(framework -> names.contains(framework.name()))
        .extracting(FrameworksTest::artifact)
        .hasSameElementsAs(Frameworks.ALL.stream().map(FrameworksTest::artifact).toList());
  }

  private static String artifact(Framework framework) {
    return framework.versions().artifact();
  }

  private static String row(Framework framework) {
    return String.join(
        ", ", framework.name(), framework.versions().range(), framework.versions().newestTested());
  }

  private static String read(String file) throws IOException {
    return Files.readString(ROOT.resolve(file));
  }
}
