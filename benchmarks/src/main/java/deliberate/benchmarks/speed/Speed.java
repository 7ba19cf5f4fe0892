package deliberate.benchmarks.speed;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Measures the rows that are asked for, or all, and prints the table. */
public final class Speed {
  private interface Row {
    void measure(Bench bench) throws Exception;
  }

  private static final Map<String, Row> ROWS = new LinkedHashMap<>();

  static {
    ROWS.put("service", bench -> new BusyService(bench).compare());
    ROWS.put("langchain4j", bench -> new StartUp(bench, "langchain4j").compare());
    ROWS.put("spring-boot", bench -> new StartUp(bench, "spring-boot").compare());

    ROWS.put("call", bench -> new Calls(bench).allowed());
    ROWS.put("packs", bench -> new Rules(bench).recommended());
    ROWS.put("conversation", bench -> new Rules(bench).conversation());
    ROWS.put("threads", bench -> new Calls(bench).threads());
    ROWS.put("runs", bench -> new Reading(bench).listing());
    ROWS.put("run", bench -> new Calls(bench).oneCallRun());
    ROWS.put("prompt", bench -> new StartUp(bench, "langchain4j").promptBytes());
    ROWS.put("arguments", bench -> new Calls(bench).argumentSize());
    ROWS.put("history", bench -> new Rules(bench).history());
    ROWS.put("postgres", bench -> new Calls(bench).postgres());
    ROWS.put("validate", bench -> new Reading(bench).validating());
  }

  private Speed() {}

  public static void main(String[] args) throws Exception {
    List<String> asked = new ArrayList<>(List.of(args));
    String corpus = option(asked, "--corpus");
    String rounds = option(asked, "--rounds");
    if (!ROWS.keySet().containsAll(asked) || (rounds != null && !rounds.matches("[1-9]\\d{0,3}"))) {
      System.err.println("usage: scripts/benchmark speed [--corpus DIR] [--rounds N] [ROW...]");
      System.err.println("rows: " + String.join(" ", ROWS.keySet()));
      System.exit(2);
    }
    Table table = new Table();
    boolean failed = false;
    for (String name : asked.isEmpty() ? ROWS.keySet() : asked) {
      System.err.println("measuring " + name);
      try (Bench bench =
          new Bench(
              table,
              corpus == null ? null : Path.of(corpus),
              rounds == null ? 0 : Integer.parseInt(rounds))) {
        ROWS.getOrDefault(name, unused -> {}).measure(bench);
      } catch (Exception e) {
        failed = true;
        table.unmeasured(name, e.toString());
      }
    }
    table.also("the jar", String.format("%.1f MB", Bench.JAR.toFile().length() / 1e6));
    table.print(System.out);
    System.exit(failed ? 1 : 0);
  }

  static @Nullable String option(List<String> arguments, String name) {
    int at = arguments.indexOf(name);
    if (at < 0 || at + 1 == arguments.size()) {
      return null;
    }
    arguments.remove(at);
    return arguments.remove(at);
  }
}
