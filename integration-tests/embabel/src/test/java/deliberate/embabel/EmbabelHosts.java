package deliberate.embabel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import deliberate.internal.harness.Jdk;
import deliberate.internal.harness.Jvm;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Embabel is built for Java 21, so its hosts are compiled and run by the newest JDK there is. */
final class EmbabelHosts {
  static final Jdk JDK = Jdk.newest();

  private static final Path MODULE = Jvm.ROOT.resolve("integration-tests/embabel");
  private static final Path CLASSES = MODULE.resolve("target/host-classes");
  private static final String LIBRARIES = System.getProperty("java.class.path");
  private static boolean compiled;

  private EmbabelHosts() {}

  /** Skips the caller's tests if there is no such JDK. */
  static synchronized void compile() throws IOException, InterruptedException {
    assumeTrue(JDK.version() >= 21, "Embabel needs Java 21 or later; set JAVA25_HOME");
    if (compiled) {
      return;
    }
    List<String> command =
        new ArrayList<>(
            List.of(JDK.home().resolve("bin/javac").toString(), "-J-XX:TieredStopAtLevel=1"));
    String withApi = LIBRARIES + File.pathSeparator + Jvm.JAR;
    command.addAll(List.of("-parameters", "-proc:none", "-cp", withApi, "-d", CLASSES.toString()));
    try (Stream<Path> sources = Files.list(MODULE.resolve("src/test/java21/host/embabel"))) {
      sources.forEach(source -> command.add(source.toString()));
    }
    Process javac = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(javac.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(javac.waitFor()).as(output).isZero();
    compiled = true;
  }

  static Jvm.Result run(Jvm jvm, String host, String... args) {
    String classPath = CLASSES + File.pathSeparator + LIBRARIES;
    return jvm.on(JDK).startWith(List.of("-cp", classPath, "host.embabel." + host), args).await();
  }
}
