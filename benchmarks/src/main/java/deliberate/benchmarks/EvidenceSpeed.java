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
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Times the commands that read runs, each in a JVM of its own, on a million of the engine's forks.
 */
public final class EvidenceSpeed {
  private static final int RUNS = 2_000;
  private static final int FORKS_A_RUN = 500;
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private final Path home;
  private final List<String> launch;

  /** The floor for start-up. */
  public static final class Empty {
    private Empty() {}

    public static void main(String[] args) {}
  }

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
      speed.listing();
      speed.record("large", RUNS, FORKS_A_RUN);
      speed.validating();
      speed.exporting();
    } finally {
      try (Stream<Path> files = Files.walk(home)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  private void listing() throws Exception {
    record("small", 10, 5);
    // A long class path would slow the floor and flatter the ratio.
    Path classes = Path.of(Empty.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<String> empty = List.of(JAVA, "-cp", classes.toString(), Empty.class.getName());
    compare("runs on 10 runs", cli("runs", "--dir", "small"), "an empty program", empty, 11);
  }

  private void validating() throws Exception {
    List<String> sha256sum = new ArrayList<>(List.of("sha256sum"));
    long bytes = 0;
    try (Stream<Path> files = Files.list(home.resolve("large/runs"))) {
      for (Path file : files.toList()) {
        sha256sum.add(home.relativize(file).toString());
        bytes += Files.size(file);
      }
    }
    compare(
        "validate on " + bytes / 1_000_000 + " MB",
        cli("validate", "large", "--pubkey", "signer.pub"),
        "sha256sum",
        sha256sum,
        3);
  }

  private void exporting() throws Exception {
    System.out.printf(
        "%,d forks in a 256 MB heap: export %.1f s, verify %.1f s%n",
        RUNS * FORKS_A_RUN,
        seconds(cli("export", "large", "--out", "pack", "--sign", "signer.key")),
        seconds(cli("verify", "pack", "--pubkey", "signer.pub")));
  }

  private void record(String dir, int runs, int forks) {
    String yaml = "{dir: " + dir + ", journal: {sync: never, signing_key: signer.key}}";
    try (var engine =
        new Engine(ConfigLoader.parse(yaml, home), Clock.systemUTC(), Notices.toStderr())) {
      for (int i = 0; i < runs; i++) {
        try (Run run = engine.api(getClass()).startRun("Answer the customer's question " + i)) {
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

  /** Alternates the two, so that other load on the machine falls on both. */
  private void compare(
      String name, List<String> ours, String floorName, List<String> floor, int times)
      throws Exception {
    double[] a = new double[times];
    double[] b = new double[times];
    for (int i = 0; i < times; i++) {
      a[i] = seconds(ours);
      b[i] = seconds(floor);
    }
    Arrays.sort(a);
    Arrays.sort(b);
    System.out.printf(
        "%s: %.3f s (%.3f to %.3f); %s: %.3f s (%.3f to %.3f); ratio %.1f%n",
        name,
        a[times / 2],
        a[0],
        a[times - 1],
        floorName,
        b[times / 2],
        b[0],
        b[times - 1],
        a[times / 2] / b[times / 2]);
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
