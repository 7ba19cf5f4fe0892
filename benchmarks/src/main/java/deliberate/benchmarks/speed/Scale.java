package deliberate.benchmarks.speed;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Measures how the commands and the console slow down as a store grows, and prints the table. */
public final class Scale {
  private static final List<String> PARTS = List.of("files", "postgres", "export", "approvals");

  private Scale() {}

  public static void main(String[] args) throws Exception {
    List<String> asked = new ArrayList<>(List.of(args));
    String runs = Objects.requireNonNullElse(Speed.option(asked, "--runs"), "1000000");
    if (!PARTS.containsAll(asked) || !runs.matches("[1-9]\\d{3,7}")) {
      System.err.println("usage: scripts/benchmark scale [--runs N] [PART...], with N from 1000");
      System.err.println("parts: " + String.join(" ", PARTS));
      System.exit(2);
    }
    int many = Integer.parseInt(runs);
    Table table = new Table();
    boolean failed = false;
    for (String part : asked.isEmpty() ? PARTS : asked) {
      System.err.println("measuring " + part);
      try (Bench bench = new Bench(table, null, 0)) {
        if (part.equals("approvals")) {
          ManyApprovals.measure(bench);
        } else {
          measureRuns(bench, part, many);
        }
      } catch (Exception e) {
        failed = true;
        table.unmeasured(part, e.toString());
      }
    }
    table.print(System.out);
    System.exit(failed ? 1 : 0);
  }

  private static void measureRuns(Bench bench, String part, int many) throws Exception {
    boolean fleet = part.equals("postgres");
    try (Deployment small = new Deployment(bench, "small", fleet);
        Deployment large = new Deployment(bench, "large", fleet)) {
      var runs =
          new ManyRuns(
              bench, GeneratedRuns.fill(small, many / 10), GeneratedRuns.fill(large, many));
      if (part.equals("export")) {
        runs.export();
      } else {
        runs.commands();
        runs.console();
      }
    }
  }
}
