package deliberate.benchmarks;

import deliberate.api.Decision;
import deliberate.api.Outcome;
import deliberate.api.Run;
import deliberate.evidence.Evidence;
import deliberate.internal.cli.Cli;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.notice.Notices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Times export and verify, each in a JVM of its own, on a million of the engine's forks. */
public final class EvidenceSpeed {
  private static final int RUNS = 2_000;
  private static final int FORKS_A_RUN = 500;
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private final Path home;
  private final List<String> launch;

  private EvidenceSpeed(Path home, List<String> launch) {
    this.home = home;
    this.launch = launch;
  }

  /** With an argument, times that jar; with none, this class path. */
  public static void main(String[] args) throws Exception {
    Path home = Files.createTempDirectory("evidence-speed");
    try {
      Evidence.generateKeys(home.resolve("signer"));
      var speed =
          new EvidenceSpeed(
              home,
              args.length > 0
                  ? List.of("-jar", Path.of(args[0]).toAbsolutePath().toString())
                  : List.of("-cp", System.getProperty("java.class.path"), Cli.class.getName()));
      record(home, "large", RUNS, FORKS_A_RUN);
      speed.exporting();
    } finally {
      try (Stream<Path> files = Files.walk(home)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  private void exporting() throws Exception {
    System.out.printf(
        "%,d forks in a 256 MB heap: export %.1f s, verify %.1f s%n",
        RUNS * FORKS_A_RUN,
        seconds(cli("export", "large", "--out", "pack", "--sign", "signer.key")),
        seconds(cli("verify", "pack", "--pubkey", "signer.pub")));
  }

  /**
   * Has the engine write runs to {@code dir}, signed with the {@code signer.key} in {@code home}.
   */
  public static void record(Path home, String dir, int runs, int forks) {
    record(home, dir, runs, forks, true);
  }

  public static void record(Path home, String dir, int runs, int forks, boolean signed) {
    String key = signed ? ", signing_key: signer.key" : "";
    String yaml = "{dir: " + dir + ", journal: {sync: never" + key + "}}";
    try (var engine =
        new Engine(ConfigLoader.parse(yaml, home), Clock.systemUTC(), Notices.toStderr())) {
      for (int i = 0; i < runs; i++) {
        try (Run run =
            engine.api(EvidenceSpeed.class).startRun("Answer the customer's question " + i)) {
          for (int fork = 0; fork < forks; fork++) {
            run.recordDecision(
                decision(fork), Outcome.success("The order is on its way. ".repeat(8)));
          }
        }
      }
    }
  }

  private static Decision decision(int order) {
    return Decision.of(
            "look_up(" + order + ")", "The answer depends on the order's state. ".repeat(3))
        .withTool("look_up")
        .withArguments(Map.of("order", order, "fields", List.of("state", "carrier")))
        .ruledOut("answer from memory", "The state may have changed since")
        .withConfidence(0.8);
  }

  private List<String> cli(String... args) {
    List<String> command = new ArrayList<>(List.of(JAVA, "-Xmx256m"));
    command.addAll(launch);
    command.addAll(List.of(args));
    return command;
  }

  private double seconds(List<String> command) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    if (process.waitFor() != 0) {
      throw new IOException("a timed command exited with " + process.exitValue());
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
