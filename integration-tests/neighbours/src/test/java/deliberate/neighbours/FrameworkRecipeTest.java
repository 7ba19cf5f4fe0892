package deliberate.neighbours;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.toy.ToolRunner;
import deliberate.internal.harness.Cases;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FrameworkRecipeTest {
  private static final String FRAMEWORKS =
      "agent/src/main/java/deliberate/internal/agent/Frameworks.java";

  @TempDir Path folder;

  @Test
  void theFrameworkThatContributingAddsIsGuardedAndRecorded() throws IOException {
    List<String> code = codeOfRecipe();
    String frameworks =
        Files.readString(Jvm.ROOT.resolve(FRAMEWORKS))
            .replaceFirst("import ", "import deliberate.internal.agent.toy.Toy;\nimport ")
            .replace("// One a line.", code.get(2));
    Path classes =
        compile(
            Files.writeString(folder.resolve("Toy.java"), code.get(0)),
            Files.writeString(folder.resolve("ToyHook.java"), code.get(1)),
            Files.writeString(folder.resolve("Frameworks.java"), frameworks));
    Jvm jvm =
        Jvm.in(folder)
            .config(Cases.POLICY + "capture: {mode: best-effort}")
            .agents("-javaagent:" + jarWith(classes));

    assertThat(jvm.run(ToolRunner.class).ok().out())
        .containsSubsequence("TOLD refunded A 90.0", "TOLD ", "Nothing is wiped")
        .doesNotContain("RAN wiped");
    assertThat(Records.show(jvm.records().forks(), "/source", "/chosen/tool", "/outcome_status"))
        .containsExactly("toy refund success", "toy wipe blocked");
  }

  private static List<String> codeOfRecipe() throws IOException {
    String page = Files.readString(Jvm.ROOT.resolve("CONTRIBUTING.md"));
    String recipe = page.split("## Adding a framework", -1)[1].split("\n## ", -1)[0];
    return Pattern.compile("(?s)```java\n(.*?)```")
        .matcher(recipe)
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  private Path compile(Path... sources) {
    Path classes = folder.resolve("classes");
    String product =
        Stream.of("bootstrap-api", "policy-config", "core", "agent")
            .map(module -> Jvm.ROOT.resolve(module + "/target/classes") + File.pathSeparator)
            .collect(Collectors.joining("", "", System.getProperty("java.class.path")));
    List<String> words = new ArrayList<>(List.of("-d", classes.toString(), "-cp", product));
    Stream.of(sources).forEach(source -> words.add(source.toString()));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, words.toArray(new String[0])))
        .isZero();
    return classes;
  }

  /** A copy of the built jar, with these classes where the packer would have put them. */
  private Path jarWith(Path classes) throws IOException {
    Path jar = Files.copy(Jvm.JAR, folder.resolve("with-toy.jar"));
    try (FileSystem zip = FileSystems.newFileSystem(jar);
        Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path entry = zip.getPath("isolated", classes.relativize(file) + "data");
        Files.createDirectories(entry.getParent());
        Files.copy(file, entry, StandardCopyOption.REPLACE_EXISTING);
      }
    }
    return jar;
  }
}
