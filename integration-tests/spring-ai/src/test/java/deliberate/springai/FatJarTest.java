package deliberate.springai;

import static deliberate.internal.harness.Cases.DELIBERATED;
import static deliberate.internal.harness.Cases.once;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Session;
import deliberate.internal.harness.Session.Conversation;
import host.springai.BootHost;
import host.springai.Release;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.boot.loader.tools.Library;
import org.springframework.boot.loader.tools.LibraryScope;
import org.springframework.boot.loader.tools.Repackager;

class FatJarTest {
  @Test
  void aBootApplicationIsGuardedFromItsFatJar(@TempDir Path folder) throws IOException {
    List<String> target = List.of("-jar", fatJar(folder).toString());
    Session session =
        new Session(
            Jvm.in(folder).config(Cases.POLICY + "capture: {mode: strict}"),
            (jvm, args) -> jvm.startWith(target, args).await(),
            List.of("blocking", "streaming"),
            Map.of(
                "allow", once("refund", DELIBERATED),
                "deny", once("wipe", "{\"target\":\"x\"}"),
                "bean", once("repay", DELIBERATED)));

    assertThat(session.result().out()).contains("LOADER org.springframework.boot.loader.");
    for (String variant : List.of("blocking", "streaming")) {
      Conversation allowed = session.of(variant, "allow");
      assertThat(allowed.effects()).containsExactly("refunded A 90.0");
      assertThat(allowed.show("/source", "/decision_type", "/principal/id"))
          .containsExactly("spring-ai deliberated ada");
      assertThat(session.of(variant, "deny").effects()).isEmpty();
      assertThat(session.of(variant, "deny").told())
          .singleElement()
          .asString()
          .contains("no-wipes");

      // 2.0 no longer makes tools of function beans, so there it is a call of an unknown tool.
      Conversation bean = session.of(variant, "bean");
      int runs = Release.CURRENT.isLatest() ? 0 : 1;
      assertThat(bean.effects()).hasSize(runs);
      assertThat(bean.show("/chosen/tool", "/decision_type", "/outcome_status"))
          .containsExactly(runs == 0 ? "repay observed failure" : "repay deliberated success");
    }
    assertThat(session.jvm().records().seals().get(0).toString())
        .contains("spring-ai", ToolCallback.class.getPackage().getImplementationVersion());
  }

  /** Packs this test's class path with the library behind Boot's own build plugins. */
  private static Path fatJar(Path folder) throws IOException {
    Path jar = folder.resolve("shop.jar");
    List<File> libraries = new ArrayList<>();
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
        Path root = Path.of(entry);
        if (Files.isRegularFile(root)) {
          libraries.add(root.toFile());
        } else if (!entry.isEmpty() && Files.isDirectory(root)) {
          copy(root, out);
        }
      }
    }
    Repackager repackager = new Repackager(jar.toFile());
    repackager.setMainClass(BootHost.class.getName());
    repackager.repackage(
        packer -> {
          for (File library : libraries) {
            packer.library(new Library(library, LibraryScope.COMPILE));
          }
        });
    return jar;
  }

  private static void copy(Path root, JarOutputStream out) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        out.putNextEntry(new JarEntry(root.relativize(file).toString().replace('\\', '/')));
        Files.copy(file, out);
      }
    }
  }
}
