package deliberate.benchmarks.speed;

import deliberate.benchmarks.speed.Table.Target;
import deliberate.internal.harness.ScriptedModel;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Starts a real application, and times it until the model is told its first tool's result. */
final class StartUp {
  private static final String RULES = Calls.policy("    - pack: recommended\n");

  /** A time zone makes this one a condition that only the CEL library reads. */
  private static final String LIBRARY_RULE =
      "    - {tool: refund, effect: deny, when: \"now.getFullYear('UTC') < 2000\"}\n";

  private record Start(double millis, double megabytes, int requestBytes) {
    Start minus(Start bare) {
      return new Start(
          millis - bare.millis, megabytes - bare.megabytes, requestBytes - bare.requestBytes);
    }
  }

  private final Bench bench;
  private final String application;

  StartUp(Bench bench, String application) {
    this.bench = bench;
    this.application = application;
  }

  /** Each round's starts are compared with that round's bare one. */
  void compare() throws Exception {
    List<Start> bare = new ArrayList<>();
    List<Start> passive = new ArrayList<>();
    List<Start> rules = new ArrayList<>();
    List<Start> library = new ArrayList<>();
    List<Start> traced = new ArrayList<>();
    try (ScriptedModel model = new ScriptedModel()) {
      start(model, List.of()); // warms the file cache and the model
      for (int round = bench.rounds(5); round > 0; round--) {
        passive.add(guarded(model, bench.agent(null)));
        bare.add(start(model, List.of()));
        rules.add(guarded(model, bench.agent(RULES)));
        library.add(guarded(model, bench.agent(RULES + LIBRARY_RULE)));
        traced.add(start(model, Bench.OPEN_TELEMETRY));
      }
    }
    for (List<Start> starts : List.of(passive, rules, library, traced)) {
      for (int round = 0; round < starts.size(); round++) {
        starts.set(round, starts.get(round).minus(bare.get(round)));
      }
    }
    time("passive", passive, traced, 7);
    time("10 plain rules and `recommended`", rules, traced, 4);
    time("and one rule that needs the CEL library", library, traced, 4);
    memory("passive", passive, traced);
    memory("10 plain rules and `recommended`", rules, traced);
    memory("and one rule that needs the CEL library", library, traced);
    bench.table.also(application + " with no agent", millis(bare) + ", " + megabytes(bare));
  }

  void promptBytes() throws Exception {
    try (ScriptedModel model = new ScriptedModel()) {
      Start bare = start(model, List.of());
      for (String capture :
          List.of("mode: passive", "mode: best-effort", "mode: best-effort, style: tool")) {
        Start start = guarded(model, bench.agent("capture: {" + capture + "}"));
        bench.table.also(
            "added to a request with one tool, `" + capture + "`",
            start.minus(bare).requestBytes() + " bytes");
      }
    }
  }

  private void time(String config, List<Start> ours, List<Start> traced, int parts) {
    String measure = application + " added start, " + config;
    bench.table.compare(
        measure, millis(ours), "OpenTelemetry", millis(traced), Target.share(parts));
  }

  private void memory(String config, List<Start> ours, List<Start> traced) {
    String measure = application + " added memory, " + config;
    bench.table.compare(
        measure, megabytes(ours), "OpenTelemetry", megabytes(traced), Target.share(3));
  }

  private static Sample millis(List<Start> starts) {
    return Sample.of(starts, Start::millis, "ms");
  }

  private static Sample megabytes(List<Start> starts) {
    return Sample.of(starts, Start::megabytes, "MB");
  }

  private Start guarded(ScriptedModel model, List<String> flags) throws Exception {
    Start start = start(model, flags);
    String run = Files.readString(bench.runFiles().get(0));
    Bench.require(run.contains("\"outcome_status\":\"success\""), "the call was not recorded");
    return start;
  }

  private Start start(ScriptedModel model, List<String> flags) throws Exception {
    String message = "Refund " + UUID.randomUUID();
    var refund = new ScriptedModel.Call("call_1", "refund", "{\"order\":\"A-9\",\"amount\":90}");
    model.script(message, List.of(ScriptedModel.Turn.of(refund)));
    Path target = Bench.ROOT.resolve("benchmarks").resolve(application).resolve("target");
    String classPath =
        target.resolve("classes")
            + File.pathSeparator
            + Files.readString(target.resolve("classpath"));
    long began = System.nanoTime();
    Process process =
        bench.start(Bench.java(flags, "-cp", classPath, "host.shop.Shop", model.url(), message));
    while (model.requests(message).size() < 2 && process.isAlive()) {
      Thread.sleep(1);
    }
    double millis = (System.nanoTime() - began) / 1e6;
    double megabytes = Bench.peakMemory(process);
    bench.finish(process);
    Bench.require(model.toolResults(message).toString().contains("refunded A-9"), "no tool ran");
    int requestBytes = model.requests(message).get(0).getBytes(StandardCharsets.UTF_8).length;
    return new Start(millis, megabytes, requestBytes);
  }
}
