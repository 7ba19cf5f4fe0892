package deliberate.benchmarks.speed;

import static deliberate.benchmarks.speed.GeneratedRuns.RUNS_A_USER;
import static deliberate.benchmarks.speed.GeneratedRuns.order;
import static deliberate.benchmarks.speed.GeneratedRuns.user;

import deliberate.benchmarks.speed.Deployment.Served;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Times the same work on a store and on one with ten times the runs, turn by turn. */
record ManyRuns(Bench bench, GeneratedRuns small, GeneratedRuns large) {
  private static final int ROUNDS = 7;
  private static final int PAGE_ROUNDS = 41;
  private static final Duration IDLE = Duration.ofSeconds(10);

  private interface Figure {
    double of(GeneratedRuns runs, int round) throws Exception;
  }

  void commands() throws Exception {
    for (GeneratedRuns runs : List.of(small, large)) {
      double millis = runs.deployment().time(" sealed ", "runs", "--user", user(0));
      also("building the index of %,d runs".formatted(runs.count()), millis);
      millis = runs.deployment().time("Removed 0 runs", "prune", "--principal", "nobody");
      also("building the index of %,d histories".formatted(runs.count()), millis);
    }
    compare(
        "`runs --since 1s`, after a new run",
        "ms",
        ROUNDS,
        (runs, round) -> {
          runs.recordOne();
          return runs.deployment().time("", "runs", "--since", "1s");
        });
    compare(
        "`runs --user --label`",
        "ms",
        ROUNDS,
        (runs, round) ->
            runs.deployment()
                .time(
                    RUNS_A_USER + " runs",
                    "runs",
                    "--user",
                    user(round),
                    "--label",
                    "service=shop"));
    String removed =
        "Removed %1$d runs and, from the store, 0 approvals, %1$d histories".formatted(RUNS_A_USER);
    compare(
        "`prune --principal`",
        "ms",
        ROUNDS,
        (runs, round) -> runs.deployment().time(removed, "prune", "--principal", user(round)));
  }

  void console() throws Exception {
    compare(
        "from `serve` to the whole first page",
        "ms",
        ROUNDS,
        (runs, round) -> {
          long began = System.nanoTime();
          try (Served console = runs.deployment().serve()) {
            while (console.page("").contains("so far")) {
              Thread.sleep(20);
            }
            console.time("", "Where is my parcel");
            return (System.nanoTime() - began) / 1e6;
          }
        });
    try (Served few = small.deployment().serve();
        Served many = large.deployment().serve()) {
      Thread.sleep(IDLE.toMillis());
      compare(
          "the idle console",
          "% of a core",
          3,
          (runs, round) -> idle(runs.equals(small) ? few : many));
      compare(
          "the first page",
          "ms",
          PAGE_ROUNDS,
          (runs, round) -> (runs.equals(small) ? few : many).time("", "Where is my parcel"));
      compare(
          "a search for a word of one old run",
          "ms",
          PAGE_ROUNDS,
          (runs, round) -> {
            // Past the runs that were pruned.
            String word = order(ROUNDS * RUNS_A_USER + round % 30);
            return (runs.equals(small) ? few : many).time("?q=" + word, "parcel " + word);
          });
      compare(
          "a search for a word of every run",
          "ms",
          PAGE_ROUNDS,
          (runs, round) ->
              (runs.equals(small) ? few : many).time("?q=depot", "Where is my parcel"));
    }
  }

  /** Its answer is every run, so its time may grow as they do. */
  void export() throws Exception {
    String key = bench.home.resolve("auditor").toString();
    small.deployment().time("", "keygen", "--out", key);
    Path pack = bench.home.resolve("pack");
    for (GeneratedRuns runs : List.of(small, large)) {
      Deployment at = runs.deployment();
      String heap = "-Xmx" + Math.max(256, runs.count() / 700) + "m";
      String size = " of %,d runs, with %s".formatted(runs.count(), heap);
      also(
          "`export --sign`" + size,
          bench.run(
              at.command(
                  heap, "export", "--out", pack.toString(), "--sign", key + ".key", "--json")));
      Bench.require(
          Files.readString(bench.stdout()).contains("\"runs\":" + (runs.count() + 1)),
          "runs were left out");
      also(
          "`verify`" + size,
          bench.run(at.command(heap, "verify", pack.toString(), "--pubkey", key + ".pub")));
      Bench.delete(pack);
    }
  }

  private static double idle(Served console) throws InterruptedException {
    Duration before = console.process().info().totalCpuDuration().orElseThrow();
    Thread.sleep(IDLE.toMillis());
    Duration used = console.process().info().totalCpuDuration().orElseThrow().minus(before);
    return 100.0 * used.toMillis() / IDLE.toMillis();
  }

  private void compare(String measure, String unit, int rounds, Figure figure) throws Exception {
    Sample few = new Sample(unit);
    Sample many = new Sample(unit);
    for (int round = 0; round < rounds; round++) {
      few.add(figure.of(small, round));
      many.add(figure.of(large, round));
    }
    System.err.println(measure + ": " + few + ", then " + many);
    bench.table.compare(
        "%s, on %,d runs in %s".formatted(measure, large.count(), large.deployment().storeName()),
        many,
        "%,d runs".formatted(small.count()),
        few,
        Table.Target.times(1.5));
  }

  private void also(String measure, double millis) {
    String seconds = Sample.digits(millis / 1e3, 3) + " s";
    System.err.println(measure + ": " + seconds);
    bench.table.also(measure + ", in " + large.deployment().storeName(), seconds);
  }
}
