package deliberate.internal.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import javax.tools.ToolProvider;

/** A copy of the built jar with CONTRIBUTING's example step, which puts results in capitals. */
final class RecipeJar {
  private static final String STEPS = "deliberate/internal/gate/Steps";
  private static final String STEP = "deliberate/internal/gate/step/CapitalsStep";

  private RecipeJar() {}

  /** Made once for each build of the jar. Modules that race to make it make the same. */
  static synchronized Path get() {
    try {
      Path folder = Files.createDirectories(Jvm.JAR.resolveSibling("recipe"));
      Path jar = folder.resolve("deliberate.jar");
      if (!Files.exists(jar)
          || Files.getLastModifiedTime(jar).compareTo(Files.getLastModifiedTime(Jvm.JAR)) < 0) {
        Files.move(
            build(Files.createTempDirectory(folder, "build")), jar, StandardCopyOption.ATOMIC_MOVE);
      }
      return jar;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path build(Path work) throws IOException {
    String recipe =
        Files.readString(Jvm.ROOT.resolve("CONTRIBUTING.md"))
            .replaceFirst("(?s).*## Adding a step", "");
    String line = recipe.replaceFirst("(?s).*?Add `(.*?)`.*", "$1");
    String steps =
        Files.readString(Jvm.ROOT.resolve("core/src/main/java/" + STEPS + ".java"))
            .replaceFirst("import ", "import " + STEP.replace('/', '.') + ";\nimport ")
            .replaceFirst("// A step that changes results.*", line);
    String[] javac = {
      "-proc:none",
      "-nowarn",
      "--release",
      "17",
      "-d",
      work.toString(),
      "-cp",
      Files.readString(Jvm.ROOT.resolve("cli/target/libraries.txt")).strip(),
      Files.writeString(work.resolve("Steps.java"), steps).toString(),
      Files.writeString(
              work.resolve("CapitalsStep.java"),
              recipe.replaceFirst("(?s).*?```java(.*?)```.*", "$1"))
          .toString()
    };
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, javac) != 0) {
      throw new AssertionError("the recipe for a step does not compile");
    }
    Path jar = Files.copy(Jvm.JAR, work.resolve("deliberate.jar"));
    try (FileSystem zip = FileSystems.newFileSystem(jar)) {
      for (String name : List.of(STEPS, STEP)) {
        Path entry = zip.getPath("isolated/" + name + ".classdata");
        Files.createDirectories(Objects.requireNonNull(entry.getParent()));
        Files.copy(work.resolve(name + ".class"), entry, StandardCopyOption.REPLACE_EXISTING);
      }
    }
    return jar;
  }
}
