package deliberate.benchmarks.speed;

import deliberate.internal.config.Config;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.notice.Notices;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A config with a store of its own, and the jar's commands on it. */
final class Deployment implements AutoCloseable {
  static final String HEAP = "-Xmx256m";

  private static final String CONFIG =
      """
      labels: {service: shop}
      policy: {rules: [{id: review, tool: refund, effect: require_approval}]}
      """;

  final Path dir;
  final @Nullable PrivatePostgres postgres;
  private final Bench bench;
  private final Path config;

  /** A console that has said where it listens. */
  record Served(Process process, String url) implements AutoCloseable {
    String page(String path) throws IOException {
      try (InputStream in = URI.create(url + path).toURL().openStream()) {
        return new String(in.readAllBytes(), StandardCharsets.UTF_8);
      }
    }

    /** The milliseconds that a page takes, which must hold this text. */
    double time(String path, String expected) throws IOException {
      long began = System.nanoTime();
      Bench.require(page(path).contains(expected), "/" + path + " lacks " + expected);
      return (System.nanoTime() - began) / 1e6;
    }

    @Override
    public void close() {
      process.destroy();
      process.onExit().join();
    }
  }

  Deployment(Bench bench, String name, boolean fleet) throws IOException, InterruptedException {
    this.bench = bench;
    dir = bench.home.resolve(name);
    postgres = fleet ? new PrivatePostgres(bench) : null;
    String store = postgres == null ? "" : postgres.config();
    config =
        Files.writeString(
            bench.home.resolve(name + ".yaml"), "dir: " + name + "\n" + CONFIG + store);
  }

  String storeName() {
    return postgres == null ? "files" : "PostgreSQL";
  }

  /** For filling the store, so it syncs nothing. */
  Config config() throws IOException {
    return ConfigLoader.parse(Files.readString(config) + "journal: {sync: never}\n", bench.home);
  }

  Engine engine() throws IOException {
    return new Engine(config(), Clock.systemUTC(), Notices.toStderr());
  }

  List<String> command(String heap, String... arguments) {
    List<String> all = new ArrayList<>(List.of("-jar", Bench.JAR.toString()));
    all.addAll(List.of(arguments));
    all.addAll(List.of("--config", config.toString()));
    return Bench.java(List.of(heap), all.toArray(String[]::new));
  }

  /** The milliseconds that a command takes, whose output must hold this text. */
  double time(String expected, String... arguments) throws IOException, InterruptedException {
    double millis = bench.run(command(HEAP, arguments));
    Bench.require(
        Files.readString(bench.stdout()).contains(expected), arguments[0] + " lacks " + expected);
    Bench.require(!Files.readString(bench.stderr()).contains("no index"), "it had no index");
    return millis;
  }

  /** Returns once the program has printed a line. */
  Process startUntilOutput(String... arguments) throws IOException, InterruptedException {
    Process process = bench.start(command(HEAP, arguments));
    while (process.isAlive() && !Files.readString(bench.stdout()).contains("\n")) {
      Thread.sleep(5);
    }
    return process;
  }

  Served serve() throws IOException, InterruptedException {
    Process process = startUntilOutput("serve", "--port", "0");
    Bench.require(process.isAlive(), "serve ended: " + Files.readString(bench.stderr()));
    return new Served(process, Files.readAllLines(bench.stdout()).get(0).replaceAll(".* ", ""));
  }

  @Override
  public void close() throws IOException {
    if (postgres != null) {
      postgres.close();
    }
  }
}
