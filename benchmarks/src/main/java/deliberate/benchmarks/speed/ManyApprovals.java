package deliberate.benchmarks.speed;

import deliberate.api.CallRefusedException;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.benchmarks.speed.Deployment.Served;
import deliberate.internal.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;

/** Times what an approver does when the held calls are very large, or very many. */
record ManyApprovals(Bench bench, Deployment deployment, int count, int characters) {
  static void measure(Bench bench) throws IOException, InterruptedException {
    for (boolean fleet : new boolean[] {false, true}) {
      try (Deployment large = new Deployment(bench, "large-" + fleet, fleet)) {
        new ManyApprovals(bench, large, 30, 8_000_000).measure();
      }
      try (Deployment many = new Deployment(bench, "many-" + fleet, fleet)) {
        new ManyApprovals(bench, many, 10_000, 100).measure();
      }
    }
  }

  private void measure() throws IOException, InterruptedException {
    hold();
    also("`approvals list`", deployment.time("refund", "approvals", "list"));
    Bench.require(Files.readAllLines(bench.stdout()).size() == count, "calls are not listed");
    try (Served console = deployment.serve()) {
      also("the inbox, when first opened", console.time("approvals", (count - 25) + " newer"));
    }
    long began = System.nanoTime();
    Process halt = deployment.startUntilOutput("halt");
    also("`halt`, until it says so", (System.nanoTime() - began) / 1e6);
    bench.finish(halt);
    also("`halt`, until it has closed them all", (System.nanoTime() - began) / 1e6);
    deployment.time("No call is waiting", "approvals", "list");
  }

  private void hold() throws IOException {
    String note = "word ".repeat(characters / 5);
    try (Engine engine = deployment.engine()) {
      for (int i = 0; i < count; i++) {
        try (Run run = engine.api(getClass()).startRun("Refund my order")) {
          run.call(ToolCall.of("refund", Map.of("order", i, "note", note)), () -> "refunded");
        } catch (CallRefusedException held) {
          Bench.require(held.refusal().approvalId() != null, held.refusal().message());
        }
      }
    }
  }

  private void also(String measure, double millis) {
    String row =
        "%s, with %,d held calls of %,d characters in %s"
            .formatted(measure, count, characters, deployment.storeName());
    String seconds = Sample.digits(millis / 1e3, 3) + " s";
    System.err.println(row + ": " + seconds);
    bench.table.also(row, seconds);
  }
}
