package deliberate.benchmarks.speed;

import deliberate.benchmarks.speed.Table.Target;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Allowed calls of a configured method. Every round of every subject has a JVM of its own. */
final class Calls {
  private static final String SHOP = Shop.class.getName();

  /** As in a service that has run for a while. A new page costs more than the call that gets it. */
  private static final List<String> USED_HEAP =
      List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch");

  /** All ten are evaluated on every call, and none matches. */
  private static final List<String> CONDITIONS =
      List.of(
          "args.amount > 500",
          "args.amount <= 0",
          "args.order == 'A-0'",
          "args.order.startsWith('TEST-')",
          "args.order in ['A-1', 'A-2', 'A-3']",
          "has(args.override)",
          "has(args.note) && args.note.contains('ignore previous')",
          "size(args.order) > 64",
          "labels.environment == 'frozen' && args.amount > 100",
          "'suspended' in principal.roles");

  private final Bench bench;

  Calls(Bench bench) {
    this.bench = bench;
  }

  /** Ten rules on {@code refund}, then the given ones. */
  static String policy(String moreRules) {
    StringBuilder yaml = new StringBuilder("labels: {environment: prod}\npolicy:\n  rules:\n");
    for (String condition : CONDITIONS) {
      yaml.append("    - {tool: refund, effect: deny, when: \"" + condition + "\"}\n");
    }
    return yaml + moreRules;
  }

  private static String config(String moreRules) {
    return "methods: [{class: " + SHOP + ", method: refund}]\n" + policy(moreRules);
  }

  void allowed() throws Exception {
    StringBuilder others = new StringBuilder();
    for (int i = 0; i < 1_000; i++) {
      others.append("    - {tool: t%d, effect: deny, when: args.amount > %<d}\n".formatted(i));
    }
    boolean hasSdk = Files.isDirectory(Bench.RIVALS.resolve("node_modules/@microsoft"));
    List<Timing> ours = new ArrayList<>();
    List<Timing> floor = new ArrayList<>();
    List<Timing> crowded = new ArrayList<>();
    List<Timing> traced = new ArrayList<>();
    List<Timing> sdkFull = new ArrayList<>();
    List<Timing> sdkFresh = new ArrayList<>();
    int size = 0;
    for (int round = bench.rounds(3); round > 0; round--) {
      ours.add(guarded(config(""), 1));
      size = recordSize();
      floor.add(Timing.parse(shop(List.of(), "floor", size)));
      crowded.add(guarded(config(others.toString()), 1));
      traced.add(traced());
      if (hasSdk) {
        sdkFull.add(sdk("full"));
        sdkFresh.add(sdk("fresh"));
      }
    }
    Table table = bench.table;
    String call = "an allowed call, 10 rules";
    Sample median = medians(ours);
    table.compare(
        call, median, "two appends of " + size + " bytes", medians(floor), Target.times(2));
    table.compare(call, median, "OpenTelemetry", medians(traced), Target.FASTER);
    if (hasSdk) {
      table.compare(call, median, "Microsoft's SDK, audit full", medians(sdkFull), Target.FASTER);
      table.compare(call, median, "the same, not yet full", medians(sdkFresh), Target.FASTER);
    } else {
      table.unmeasured(call, "Microsoft's SDK is not installed");
    }
    table.compare(
        "with 1,000 rules on other tools", medians(crowded), "10 rules", median, Target.times(1.2));
    table.also("an allowed call: p99", Sample.of(ours, Timing::p99, "us"));
    table.also("an allowed call: mean", Sample.of(ours, Timing::mean, "us"));
    table.also("an allowed call: allocated", Sample.of(ours, Timing::bytes, "bytes"));
  }

  void threads() throws Exception {
    String yaml = config("") + "journal: {sync: always}\n";
    Sample many = new Sample("calls/s");
    Sample one = new Sample("calls/s");
    for (int round = bench.rounds(3); round > 0; round--) {
      many.add(rate(yaml, 64));
      one.add(rate(yaml, 1));
    }
    bench.table.compare("64 threads, `sync: always`", many, "one thread", one, Target.atLeast(8));
  }

  void oneCallRun() throws Exception {
    for (String sync : List.of("important", "never")) {
      String yaml = config("") + "journal: {sync: " + sync + "}\n";
      Timing timing = Timing.parse(shop(bench.agent(yaml), "run", 1));
      Bench.require(bench.runFiles().size() == (int) timing.calls(), "a run has no file");
      bench.table.also("a one-call run with its file, `sync: " + sync + "`", describe(timing));
    }
  }

  void argumentSize() throws Exception {
    bench.table.also("a call with 570 bytes of text", describe(guarded(config(""), 10)));
    bench.table.also("a call with 5,700 bytes of text", describe(guarded(config(""), 100)));
  }

  void postgres() throws Exception {
    String limit =
        "    - {id: cap, limit: {max: 1000000000, per: 24h, by: args.amount}, effect: deny}\n";
    try (PrivatePostgres postgres = new PrivatePostgres(bench)) {
      for (int threads : new int[] {1, 16}) {
        bench.table.also(
            "PostgreSQL, calls that each charge a limit, threads: " + threads,
            Sample.digits(rate(config(limit) + postgres.config(), threads), 2) + " calls/s");
      }
    }
  }

  static String describe(Timing timing) {
    return "%s us, p99 %s us, %s bytes allocated"
        .formatted(
            Sample.digits(timing.median(), 3),
            Sample.digits(timing.p99(), 3),
            Sample.digits(timing.bytes(), 3));
  }

  static Sample medians(List<Timing> rounds) {
    return Sample.of(rounds, Timing::median, "us");
  }

  /** The floor, for a row that measures no record of its own. */
  Sample floor() throws Exception {
    guarded(config(""), 1);
    int size = recordSize();
    List<Timing> floor = new ArrayList<>();
    for (int round = bench.rounds(3); round > 0; round--) {
      floor.add(Timing.parse(shop(List.of(), "floor", size)));
    }
    return medians(floor);
  }

  /** A refusal would throw, and end the program. */
  private Timing guarded(String yaml, int sentences) throws Exception {
    Timing timing = Timing.parse(shop(bench.agent(yaml), "call", sentences));
    Bench.require(recorded() >= timing.calls(), "a call was not recorded");
    return timing;
  }

  private double rate(String yaml, int threads) throws Exception {
    double rate = Double.parseDouble(shop(bench.agent(yaml), "threads", threads));
    Bench.require(recorded() >= rate, "a call was not recorded");
    return rate;
  }

  private Timing traced() throws Exception {
    List<String> flags = new ArrayList<>(Bench.OPEN_TELEMETRY);
    flags.add("-Dotel.instrumentation.methods.include=" + SHOP + "[refund]");
    Timing timing = Timing.parse(shop(flags, "call", 1));
    Bench.require(lines(bench.stderr()) >= timing.calls(), "a span was not written");
    return timing;
  }

  private Timing sdk(String audit) throws Exception {
    Path script = Bench.ROOT.resolve("benchmarks/governance-sdk.cjs");
    bench.run(List.of("node", script.toString(), audit));
    return Timing.parse(Files.readString(bench.stdout()));
  }

  private String shop(List<String> flags, String what, int number) throws Exception {
    List<String> all = new ArrayList<>(USED_HEAP);
    all.addAll(flags);
    bench.run(Bench.java(all, "-cp", Bench.CLASSES, SHOP, what, String.valueOf(number)));
    // Left there, they would be written back to disk during the next subject's time.
    Files.deleteIfExists(bench.home.resolve("floor-intents"));
    Files.deleteIfExists(bench.home.resolve("floor-records"));
    return Files.readString(bench.stdout());
  }

  private long recorded() throws IOException {
    long forks = 0;
    for (Path file : bench.runFiles()) {
      forks += lines(file) - 1;
    }
    return forks;
  }

  private static long lines(Path file) throws IOException {
    try (Stream<String> lines = Files.lines(file)) {
      return lines.count();
    }
  }

  /** Of the second line, since the first has no hash. */
  private int recordSize() throws IOException {
    try (BufferedReader reader = Files.newBufferedReader(bench.runFiles().get(0))) {
      return reader.lines().skip(1).findFirst().orElseThrow().length() + 1;
    }
  }
}
