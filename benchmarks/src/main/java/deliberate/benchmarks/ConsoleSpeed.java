package deliberate.benchmarks;

import deliberate.api.Decision;
import deliberate.api.Outcome;
import deliberate.api.Run;
import deliberate.internal.cli.console.ServeCommand;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.console.Console;
import deliberate.internal.console.http.ListenAddress;
import deliberate.internal.engine.Engine;
import deliberate.internal.notice.Notices;
import deliberate.internal.record.RunFolder;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;

/** Times the console's first page over 1,000 and 100,000 of the engine's runs, turn by turn. */
public final class ConsoleSpeed {
  private static final int ROUNDS = 301;

  private ConsoleSpeed() {}

  public static void main(String[] args) throws Exception {
    Path home = Files.createTempDirectory("console-speed");
    try (Engine few = record(home, 1_000);
        Engine many = record(home, 100_000);
        Console small = serve(few);
        Console large = serve(many)) {
      double[][] millis = new double[2][ROUNDS];
      for (int round = -ROUNDS; round < ROUNDS; round++) {
        // The rounds below zero warm up, and are overwritten.
        millis[0][Math.max(0, round)] = time(small);
        millis[1][Math.max(0, round)] = time(large);
      }
      Arrays.sort(millis[0]);
      Arrays.sort(millis[1]);
      System.gc();
      System.out.printf(
          "first page, median: 1,000 runs %.2f ms, 100,000 runs %.2f ms (%.2fx); live heap %d MB%n",
          millis[0][ROUNDS / 2],
          millis[1][ROUNDS / 2],
          millis[1][ROUNDS / 2] / millis[0][ROUNDS / 2],
          (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) >> 20);
    } finally {
      try (Stream<Path> files = Files.walk(home)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  private static Engine record(Path home, int runs) {
    String yaml = "{dir: of" + runs + ", journal: {sync: never}}";
    var engine = new Engine(ConfigLoader.parse(yaml, home), Clock.systemUTC(), Notices.toStderr());
    for (int i = 0; i < runs; i++) {
      try (Run run = engine.api(ConsoleSpeed.class).startRun("Answer question " + i)) {
        run.recordDecision(
            Decision.of("look it up", "They asked").withTool("tool" + i % 20),
            Outcome.success("found"));
      }
    }
    return engine;
  }

  /** Returns once the chart counts every run. */
  private static Console serve(Engine engine) throws IOException, InterruptedException {
    RunFolder runs = new RunFolder(engine.config().dir().resolve("runs"));
    Console console =
        Console.start(ListenAddress.of("127.0.0.1", 0, null), ServeCommand.partsOf(engine, runs));
    while (firstPage(console).contains("so far")) {
      Thread.sleep(500);
    }
    return console;
  }

  private static double time(Console console) throws IOException {
    long start = System.nanoTime();
    if (!firstPage(console).contains("Answer question")) {
      throw new IllegalStateException("the first page lists no run");
    }
    return (System.nanoTime() - start) / 1e6;
  }

  private static String firstPage(Console console) throws IOException {
    try (InputStream in = URI.create(console.url()).toURL().openStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
