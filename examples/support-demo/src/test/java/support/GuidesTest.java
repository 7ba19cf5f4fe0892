package support;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Follows each guide as a reader would: its {@code sh} blocks go to one shell, in order. Every
 * command must succeed, and a block must print the {@code text} block after it, or else nothing.
 */
class GuidesTest {
  /** The one command that is not run: the build that runs this test has done its work. */
  private static final String BUILD =
      "./mvnw -q -Dquick -DskipTests -pl examples/support-demo -am package\n";

  private static final String END_OF_STEP = "--- end of step ---";
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$");

  private record Step(String commands, String shown) {}

  static List<Path> guides() throws IOException {
    try (Stream<Path> files = Files.list(Jvm.ROOT.resolve("docs/guides"))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("guides")
  void aGuidesCommandsPrintWhatItShows(Path guide, @TempDir Path folder) throws IOException {
    List<Step> steps = steps(Files.readString(guide));
    assertThat(steps.remove(0).commands()).isEqualTo(BUILD);

    Jvm.Result result = paste(steps, folder);

    List<String> printed = List.of(result.ok().out().split(END_OF_STEP + "\n", -1));
    assertThat(printed).hasSize(steps.size() + 1);
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      assertThat(shows(step.shown(), printed.get(i)))
          .as(
              "%s%nprinted%n%s%nbut the guide shows%n%s",
              step.commands(), printed.get(i), step.shown())
          .isTrue();
    }
  }

  @Test
  void anEllipsisStandsForPartOfALineOrForWholeLines() {
    assertThat(shows("run_… ok\n…\nend\n", "run_7 ok\na\nb\nend\n")).isTrue();
    assertThat(shows("run_… ok\n", "run_7\n8 ok\n")).isFalse();
    assertThat(shows("a\nc\n", "a\nb\nc\n")).isFalse();
    assertThat(shows("", "a warning\n")).isFalse();
  }

  private static List<Step> steps(String markdown) {
    List<Step> steps = new ArrayList<>();
    for (MatchResult block : BLOCK.matcher(markdown).results().toList()) {
      if (block.group(1).equals("sh")) {
        steps.add(new Step(block.group(2), ""));
      } else {
        assertThat(block.group(1)).as("a block that would go unchecked").isEqualTo("text");
        Step last = steps.remove(steps.size() - 1);
        steps.add(new Step(last.commands(), last.shown() + block.group(2)));
      }
    }
    return steps;
  }

  private static Jvm.Result paste(List<Step> steps, Path folder) throws IOException {
    String script =
        steps.stream()
            .map(step -> step.commands() + "echo " + END_OF_STEP + "\n")
            .collect(joining());
    // Short-lived JVMs on few cores start sooner with these flags.
    String prelude =
        """
        exec 2>&1
        set -eo pipefail
        java() { "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "$@"; }
        """;
    ProcessBuilder shell = new ProcessBuilder("bash", "-c", prelude + script);
    Map<String, String> environment = shell.environment();
    environment
        .keySet()
        .removeAll(List.of("DELIBERATE_CONFIG", "JAVA_TOOL_OPTIONS", "OPENAI_BASE_URL"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("TMPDIR", folder.toString());
    Path out = folder.resolve("out.log");
    Path err = folder.resolve("err.log");
    shell.directory(Jvm.ROOT.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
    return new Jvm.Running(shell.start(), out, err).await();
  }

  private static boolean shows(String shown, String printed) {
    return printed.matches(shown.lines().map(GuidesTest::linePattern).collect(joining()));
  }

  private static String linePattern(String line) {
    return line.equals("…")
        ? "(?:.*\n)*"
        : Arrays.stream(line.split("…", -1)).map(Pattern::quote).collect(joining(".*", "", "\n"));
  }
}
