package deliberate.methods;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiManualTest {
  @Test
  void theCodeInTheManualRuns(@TempDir Path folder) throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Manual.java"),
            """
            import deliberate.api.*;
            import java.util.*;
            import java.util.concurrent.*;
            class Manual { public static void main(String[] args) { %s } }
            """
                .formatted(String.join("\n", blocks("docs/api.md", "java"))));
    Jvm jvm = Jvm.in(folder).config("capture: {mode: strict}");

    String out =
        jvm.startWith(List.of("-cp", Jvm.JAR.toString(), source.toString())).await().ok().out();

    assertThat(out).containsPattern("no-drops\\Rrun_");
    assertThat(Records.show(jvm.records().forks(), "/decision_type", "/conversation_id"))
        .containsExactly("deliberated ticket-4417");
  }

  @Test
  void theConfigsInTheReadmeAndManualAreValid(@TempDir Path folder) throws IOException {
    for (String page : List.of("README.md", "docs/capture.md", "docs/methods.md")) {
      assertThat(blocks(page, "yaml"))
          .isNotEmpty()
          .allSatisfy(yaml -> Jvm.in(folder).config(yaml).cli("policy", "check").ok());
    }
  }

  private static List<String> blocks(String page, String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(Jvm.ROOT.resolve(page)))
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
