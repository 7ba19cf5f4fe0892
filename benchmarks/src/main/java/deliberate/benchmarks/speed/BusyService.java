package deliberate.benchmarks.speed;

import deliberate.benchmarks.speed.Table.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the recommended policy costs a LangChain4j service under load, beside only recording it. */
final class BusyService {
  private static final int THREADS = 8;

  /** Eight busy threads leave the JIT compiler little of two cores, so it takes long to finish. */
  private static final int WARM_UP = 100_000;

  private static final int TIMED = 20_000;
  private static final int FOR_DISK = 5_000;

  /** Each lookup's result has a card, which is stored so that a tool could be given it. */
  private static final String MASKS = "results: [{mask: [card], restore_for: [charge.number]}]\n";

  private final Bench bench;
  private final String policy;

  private record Round(double micros, double liveMegabytes) {}

  BusyService(Bench bench) throws IOException {
    this.bench = bench;
    policy = Files.readString(Bench.ROOT.resolve("benchmarks/langchain4j/service.yaml"));
  }

  void compare() throws Exception {
    Map<String, List<Round>> rounds = new LinkedHashMap<>();
    DatabaseLoad load = new DatabaseLoad();
    for (int round = bench.rounds(3); round > 0; round--) {
      measure(rounds, "no agent", List.of());
      measure(rounds, "OpenTelemetry", Bench.OPEN_TELEMETRY);
      measure(rounds, "passive capture", bench.agent(null));
      measure(rounds, "the policy", bench.agent(policy));
      measure(rounds, "the policy with cards masked", bench.agent(policy + MASKS));
      try (PrivatePostgres postgres = new PrivatePostgres(bench)) {
        onPostgres(rounds, postgres, load);
      }
    }
    Table table = bench.table;
    Function<String, Sample> time =
        name -> Sample.of(rounds.getOrDefault(name, List.of()), Round::micros, "us");
    Sample passive = time.apply("passive capture");
    for (String name : rounds.keySet()) {
      if (name.startsWith("the policy")) {
        Target target = Target.times(name.endsWith("PostgreSQL") ? 3 : 2);
        table.compare(
            "a request under " + name, time.apply(name), "passive capture", passive, target);
      } else {
        table.also("a request with " + name, time.apply(name));
      }
      table.also(
          "live heap with " + name,
          Sample.of(rounds.getOrDefault(name, List.of()), Round::liveMegabytes, "MB"));
    }
    load.printTo(table);
    disk();
  }

  private void measure(Map<String, List<Round>> rounds, String name, List<String> agent)
      throws Exception {
    rounds
        .computeIfAbsent(name, unused -> new ArrayList<>())
        .add(serve(agent, WARM_UP, TIMED, 2_000, 20_000));
  }

  private void onPostgres(
      Map<String, List<Round>> rounds, PrivatePostgres postgres, DatabaseLoad load)
      throws Exception {
    String config = policy + postgres.config();
    List<String> agent = bench.agent(config);
    load.during(
        postgres, WARM_UP + TIMED, () -> measure(rounds, "the policy on PostgreSQL", agent));
    load.add("a process of one request, beside those shipped files", "s", oneRequest(agent));
    load.add("the same on an empty folder", "s", oneRequest(bench.agent(config)));
  }

  private double oneRequest(List<String> agent) throws Exception {
    long began = System.nanoTime();
    serve(agent, 0, 1, 2_000, 2_000);
    return (System.nanoTime() - began) / 1e9;
  }

  private void disk() throws Exception {
    serve(bench.agent(policy), 0, FOR_DISK, 10_000, 10_000);
    Path data = bench.home.resolve(".deliberate");
    long files;
    try (Stream<Path> all = Files.walk(data)) {
      files = all.filter(Files::isRegularFile).count();
    }
    bench.run(List.of("du", "-sk", data.toString()));
    double bytes = 1024.0 * Long.parseLong(Files.readString(bench.stdout()).split("\\s", 2)[0]);
    bench.table.also(
        "disk a request, with one 10 KB result", Sample.digits(bytes / FOR_DISK / 1e3, 3) + " KB");
    bench.table.also("files after " + FOR_DISK + " requests", files);
  }

  private Round serve(List<String> agent, int warmUp, int timed, int least, int most)
      throws Exception {
    Path target = Bench.ROOT.resolve("benchmarks/langchain4j/target");
    String classPath =
        target.resolve("classes") + ":" + Files.readString(target.resolve("classpath"));
    List<String> command = Bench.java(agent, "-Xmx512m", "-cp", classPath, "host.shop.Service");
    IntStream.of(THREADS, warmUp, timed, least, most)
        .forEach(number -> command.add(String.valueOf(number)));
    bench.run(command);
    String[] figures = Files.readString(bench.stdout()).strip().split(" ", -1);
    Bench.require(Integer.parseInt(figures[1]) == warmUp + timed, "not every refund ran");
    return new Round(Double.parseDouble(figures[0]), Double.parseDouble(figures[2]));
  }
}
