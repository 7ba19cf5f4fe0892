package deliberate.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunReport;
import deliberate.internal.html.Templates;
import deliberate.internal.record.RunSource;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PagesTest {
  private static final Path ROOT = Path.of(System.getProperty("deliberate.root"));

  private byte[] run;
  private final RunSource source = new RecordFuzzTarget(() -> new ByteArrayInputStream(run));

  @BeforeEach
  void record(@TempDir Path home) throws IOException {
    run = Files.readAllBytes(SampleRuns.in(home).stopped());
  }

  @Test
  void nothingButTheStyleSheetIsWrittenRaw() throws IOException {
    List<String> raw = new ArrayList<>();
    for (String module : List.of("evidence", "cli")) {
      try (Stream<Path> files = Files.walk(ROOT.resolve(module + "/src/main"))) {
        List<Path> sources =
            files.filter(file -> file.toString().matches(".*\\.(jte|java)")).toList();
        assertThat(sources).anyMatch(file -> file.toString().endsWith(".jte"));
        for (Path file : sources) {
          if (Files.readString(file).matches("(?s).*(\\$unsafe|write(Unsafe|Binary)?Content).*")) {
            raw.add(file.getFileName().toString());
          }
        }
      }
    }
    assertThat(raw).containsExactly("StyleSheet.java");
  }

  @Test
  void aPagesPolicyHoldsTheHashOfTheStyleThatItCarries() throws Exception {
    StringWriter out = new StringWriter();
    RecordFuzzTarget.write(source, report(), out);
    String page = out.toString();
    String style = page.substring(page.indexOf("<style>") + 7, page.indexOf("</style>"));
    byte[] hash = MessageDigest.getInstance("SHA-256").digest(style.getBytes(UTF_8));
    assertThat(style).contains(".paths>div");
    assertThat(page).contains("sha256-" + Base64.getEncoder().encodeToString(hash));
  }

  @Test
  void aLongRunIsWrittenWhileItIsRead() throws IOException {
    run = new String(run, UTF_8).repeat(2_000).getBytes(UTF_8);
    AtomicReference<ByteArrayInputStream> reading = new AtomicReference<>();
    RunSource watched =
        new RecordFuzzTarget(() -> reading.updateAndGet(last -> new ByteArrayInputStream(run)));
    List<Integer> unreadAtEachFork = new ArrayList<>();
    Writer out =
        new StringWriter() {
          @Override
          public void write(String text) {
            if (text.contains("<li id=\"fork-")) {
              unreadAtEachFork.add(reading.get().available());
            }
          }
        };
    RecordFuzzTarget.write(watched, report(), out);
    assertThat(unreadAtEachFork).hasSize(4_000).endsWith(0);
    assertThat(unreadAtEachFork.get(0)).isGreaterThan(run.length / 2);
  }

  @Test
  void aFailureInsideATemplateKeepsItsKind() throws IOException {
    RunReport report = report();
    Writer closed = Writer.nullWriter();
    closed.close();
    assertThatThrownBy(() -> RecordFuzzTarget.write(source, report, closed))
        .isInstanceOf(IOException.class);
    RunSource tooLarge =
        new RecordFuzzTarget(
            () -> {
              throw new OutOfMemoryError();
            });
    assertThatThrownBy(() -> RecordFuzzTarget.write(tooLarge, report, new StringWriter()))
        .isInstanceOf(OutOfMemoryError.class);
  }

  @Test
  void templatesAreFoundByALoaderThatTheThreadDoesNotName() throws Exception {
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      path.add(Path.of(entry).toUri().toURL());
    }
    ClassLoader platform = ClassLoader.getPlatformClassLoader();
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(platform);
    try (URLClassLoader isolated = new URLClassLoader(path.toArray(URL[]::new), platform)) {
      Class<?> templates = isolated.loadClass(Templates.class.getName());
      Object page =
          templates
              .getMethod("fill", String.class, Map.class)
              .invoke(null, "document.jte", Map.of("title", "a < b"));
      StringWriter out = new StringWriter();
      templates
          .getMethod("write", isolated.loadClass("gg.jte.Content"), Writer.class)
          .invoke(null, page, out);
      assertThat(out.toString()).contains("<title>a &lt; b</title>");
      assertThat(thread.getContextClassLoader()).isSameAs(platform);
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  private RunReport report() throws IOException {
    return RunChecker.check(source, "run.jsonl");
  }
}
