package deliberate.benchmarks.speed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row's scratch folder, and the programs that it starts there. */
final class Bench implements AutoCloseable {
  static final Path ROOT = Path.of(System.getProperty("deliberate.root", "")).toAbsolutePath();
  static final Path JAR = ROOT.resolve("agent/target/deliberate.jar");
  static final Path RIVALS = ROOT.resolve("benchmarks/target/speed");
  static final String CLASSES = ROOT.resolve("benchmarks/target/classes").toString();

  /** Spans go to stderr, and nothing goes to any address. */
  static final List<String> OPEN_TELEMETRY =
      List.of(
          "-javaagent:" + RIVALS.resolve("opentelemetry-javaagent.jar"),
          "-Dotel.traces.exporter=console",
          "-Dotel.metrics.exporter=none",
          "-Dotel.logs.exporter=none",
          "-Dotel.resource.providers.aws.enabled=false",
          "-Dotel.resource.providers.azure.enabled=false",
          "-Dotel.resource.providers.gcp.enabled=false");

  final Table table;
  final @Nullable Path corpus;
  final Path home;
  private final int rounds;

  /** With no {@code rounds}, each row has its own number. */
  Bench(Table table, @Nullable Path corpus, int rounds) throws IOException {
    this.table = table;
    this.corpus = corpus;
    this.rounds = rounds;
    // Not the system's temporary folder, which may be in memory, where an fsync is free.
    home = Files.createTempDirectory(ROOT.resolve("benchmarks/target"), "row");
  }

  int rounds(int usual) {
    return rounds > 0 ? rounds : usual;
  }

  /** The flags that start the agent with this config, or with none, on an empty data folder. */
  List<String> agent(@Nullable String yaml) throws IOException {
    delete(home.resolve(".deliberate"));
    String config = yaml == null ? "" : "=" + Files.writeString(home.resolve("agent.yaml"), yaml);
    return List.of("-javaagent:" + JAR + config);
  }

  /** The run files that the agent wrote. */
  List<Path> runFiles() throws IOException {
    return files(home.resolve(".deliberate/runs"));
  }

  static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  static List<String> java(List<String> flags, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(flags);
    command.addAll(List.of(arguments));
    return command;
  }

  Process start(List<String> command) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectOutput(stdout().toFile())
            .redirectError(stderr().toFile());
    builder.environment().keySet().removeIf(name -> name.matches("(OTEL|DELIBERATE)_.*"));
    return builder.start();
  }

  /** Runs a program to its end, and returns the milliseconds that it took. */
  double run(List<String> command) throws IOException, InterruptedException {
    long began = System.nanoTime();
    finish(start(command));
    return (System.nanoTime() - began) / 1e6;
  }

  void finish(Process process) throws IOException, InterruptedException {
    process.getOutputStream().close();
    if (process.waitFor() != 0) {
      try (Stream<String> lines = Files.lines(stderr())) {
        throw new IOException("exit " + process.exitValue() + ": " + lines.limit(5).toList());
      }
    }
  }

  Path stdout() {
    return home.resolve("stdout");
  }

  Path stderr() {
    return home.resolve("stderr");
  }

  /** A running process's peak resident megabytes, as Linux reports them; 0 once it has ended. */
  static double peakMemory(Process process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6)
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }

  /** A figure counts only if the work that it stands for was done. */
  static void require(boolean done, String otherwise) {
    if (!done) {
      throw new IllegalStateException(otherwise);
    }
  }

  @Override
  public void close() throws IOException {
    delete(home);
  }

  static void delete(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }
}
