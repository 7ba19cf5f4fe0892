package deliberate.benchmarks.speed;

import deliberate.benchmarks.EvidenceSpeed;
import deliberate.benchmarks.speed.Table.Target;
import deliberate.evidence.Evidence;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The commands that read runs, each in a JVM of its own. */
final class Reading {
  /** The floor for start-up. */
  public static final class Empty {
    private Empty() {}

    public static void main(String[] args) {}
  }

  private final Bench bench;

  Reading(Bench bench) throws Exception {
    this.bench = bench;
    Evidence.generateKeys(bench.home.resolve("signer"));
  }

  void listing() throws Exception {
    EvidenceSpeed.record(bench.home, "small", 10, 5, false);
    EvidenceSpeed.record(bench.home, "signed", 10, 5);
    Files.writeString(
        bench.home.resolve("deliberate.yaml"),
        "dir: small\n" + Calls.policy("    - pack: recommended"));
    Sample plain = new Sample("ms");
    Sample configured = new Sample("ms");
    Sample signed = new Sample("ms");
    Sample empty = new Sample("ms");
    for (int round = bench.rounds(11); round > 0; round--) {
      plain.add(bench.run(cli("runs", "--dir", "small")));
      configured.add(bench.run(cli("runs")));
      signed.add(bench.run(cli("runs", "--dir", "signed")));
      empty.add(bench.run(Bench.java(List.of(), "-cp", Bench.CLASSES, Empty.class.getName())));
    }
    String floor = "an empty program";
    bench.table.compare("`runs` on 10 runs", plain, floor, empty, Target.times(5));
    bench.table.compare("the same, found by a config", configured, floor, empty, Target.times(5));
    bench.table.compare("`runs` on 10 signed runs", signed, floor, empty, Target.times(5));
    for (int runs : new int[] {100, 1_000}) {
      EvidenceSpeed.record(bench.home, "runs-" + runs, runs, 5);
      List<String> command = cli("runs", "--dir", "runs-" + runs);
      bench.table.also(
          "`runs` on " + runs + " signed runs",
          "%.0f ms, %.0f MB resident".formatted(bench.run(command), peakMemory(command)));
    }
  }

  void validating() throws Exception {
    EvidenceSpeed.record(bench.home, "large", 2_000, 500);
    List<String> sha256sum = new ArrayList<>(List.of("sha256sum"));
    long bytes = 0;
    for (Path file : Bench.files(bench.home.resolve("large/runs"))) {
      sha256sum.add(bench.home.relativize(file).toString());
      bytes += Files.size(file);
    }
    Sample ours = new Sample("s");
    Sample floor = new Sample("s");
    for (int round = bench.rounds(3); round > 0; round--) {
      ours.add(bench.run(cli("validate", "large", "--pubkey", "signer.pub")) / 1e3);
      floor.add(bench.run(sha256sum) / 1e3);
    }
    String measure = "`validate --pubkey` on " + bytes / 1_000_000 + " MB";
    bench.table.compare(measure, ours, "`sha256sum`", floor, Target.times(3));
  }

  private double peakMemory(List<String> command) throws Exception {
    Process process = bench.start(command);
    double peak = 0;
    for (; process.isAlive(); Thread.sleep(2)) {
      peak = Math.max(peak, Bench.peakMemory(process));
    }
    bench.finish(process);
    return peak;
  }

  private static List<String> cli(String... arguments) {
    return Bench.java(List.of("-jar", Bench.JAR.toString()), arguments);
  }
}
