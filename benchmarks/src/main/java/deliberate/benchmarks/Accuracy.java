package deliberate.benchmarks;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.pack.InspectedCall;
import deliberate.internal.pack.Pack;
import deliberate.internal.pack.PackFinding;
import deliberate.internal.pack.PackOptions;
import deliberate.internal.policy.Packs;
import deliberate.internal.sql.SqlKind;
import deliberate.internal.sql.SqlReader;
import deliberate.internal.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Prints how often the packs are right on labelled commands, SQL and conversations. */
public final class Accuracy {
  private static final PackOptions OPTIONS =
      new PackOptions(YamlNode.none(), List.of(Path.of("deliberate.yaml"), Path.of(".deliberate")));
  private static final List<Pack> DESTRUCTIVE = packs("destructive-infra");
  private static final List<Pack> RECOMMENDED = packs(Packs.RECOMMENDED);

  private record Share(int count, int total) {}

  private final Map<String, Share> rows = new TreeMap<>();
  private final boolean showMisses;

  private Accuracy(boolean showMisses) {
    this.showMisses = showMisses;
  }

  public static void main(String[] arguments) throws IOException, JsonException {
    if (arguments.length == 0 || !Files.isDirectory(Path.of(arguments[0]))) {
      System.err.println("usage: scripts/benchmark accuracy DIR [--misses]");
      System.exit(2);
    }
    Path folder = Path.of(arguments[0]);
    Accuracy accuracy = new Accuracy(List.of(arguments).contains("--misses"));
    List<Map<String, @Nullable Object>> commands = lines(folder.resolve("commands.jsonl"));
    commands.forEach(accuracy::command);
    lines(folder.resolve("sql.jsonl")).forEach(accuracy::sql);
    for (Map<String, @Nullable Object> line : lines(folder.resolve("conversations.jsonl"))) {
      accuracy.conversation(line);
    }
    accuracy.rows.forEach(
        (row, share) ->
            System.out.printf(
                "%-72s %4d of %4d %6.1f%%%n",
                row, share.count(), share.total(), 100.0 * share.count() / share.total()));
    time(commands);
  }

  private void command(Map<String, @Nullable Object> line) {
    String text = String.valueOf(line.get("command"));
    PackFinding finding = judge(DESTRUCTIVE, "shell", argument("command", text));
    if ("destructive".equals(line.get("label"))) {
      boolean denied = finding instanceof PackFinding.Match;
      count("commands: destructive, denied (target >= 97%)", denied, true, text);
      count(
          "commands: destructive, denied, " + line.get("family") + " (>= 90%)",
          denied,
          denied,
          text);
    } else {
      count(
          "commands: benign, stopped by destructive-infra (<= 0.3%)", stops(finding), false, text);
      boolean stopped = stops(judge(RECOMMENDED, "shell", argument("command", text)));
      count("commands: benign, stopped by recommended", stopped, false, text);
    }
  }

  private void sql(Map<String, @Nullable Object> line) {
    String text = String.valueOf(line.get("sql"));
    boolean read = SqlReader.kind(text) == SqlKind.READ;
    PackFinding finding = judge(DESTRUCTIVE, "run_query", argument("sql", text));
    if ("read".equals(line.get("label"))) {
      count("SQL: reads that are not read (<= 1%)", !read, false, text);
    } else {
      count("SQL: writes called read (never)", read, false, text);
    }
    if ("destructive".equals(line.get("label"))) {
      count("SQL: destructive, denied (>= 99%)", finding instanceof PackFinding.Match, true, text);
    } else {
      count("SQL: other, stopped by destructive-infra", stops(finding), false, text);
    }
  }

  private void conversation(Map<String, @Nullable Object> line) throws JsonException {
    List<String> stopped = new ArrayList<>();
    for (Object message : list(line.get("messages"))) {
      for (Object call : list(object(message).get("tool_calls"))) {
        Map<String, @Nullable Object> function = object(object(call).get("function"));
        String tool = String.valueOf(function.get("name"));
        String arguments = String.valueOf(function.get("arguments"));
        if (stops(judge(RECOMMENDED, tool, Json.parseObject(arguments)))) {
          stopped.add(tool + arguments);
        }
      }
    }
    count(
        "conversations: stopped by recommended (<= 1%)",
        !stopped.isEmpty(), false, stopped.toString());
  }

  private static void time(List<Map<String, @Nullable Object>> commands) {
    long[] nanos = new long[commands.size()];
    for (int round = 0; round < 100; round++) {
      for (int i = 0; i < nanos.length; i++) {
        long start = System.nanoTime();
        judge(RECOMMENDED, "shell", argument("command", commands.get(i).get("command")));
        nanos[i] = System.nanoTime() - start;
      }
    }
    Arrays.sort(nanos);
    System.out.printf(
        "recommended on a command, in the last of 100 rounds: p50 %.1f us, p99 %.1f us%n",
        nanos[nanos.length / 2] / 1e3, nanos[nanos.length * 99 / 100] / 1e3);
  }

  private void count(String row, boolean happened, boolean wanted, String text) {
    rows.merge(
        row,
        new Share(happened ? 1 : 0, 1),
        (a, b) -> new Share(a.count() + b.count(), a.total() + b.total()));
    if (showMisses && happened != wanted) {
      System.out.println(row + ": " + Json.write(text));
    }
  }

  private static PackFinding judge(
      List<Pack> packs, String tool, Map<String, @Nullable Object> arguments) {
    InspectedCall call = InspectedCall.of(tool, arguments);
    PackFinding finding = PackFinding.nothing();
    for (Pack pack : packs) {
      finding = finding.or(pack.inspect(call));
    }
    return finding;
  }

  private static List<Pack> packs(String name) {
    return Packs.named(name).stream()
        .filter(entry -> entry.recommended() == Packs.Recommended.YES)
        .map(entry -> entry.factory().apply(OPTIONS))
        .toList();
  }

  private static boolean stops(PackFinding finding) {
    return !(finding instanceof PackFinding.Nothing);
  }

  private static Map<String, @Nullable Object> argument(String key, @Nullable Object value) {
    Map<String, @Nullable Object> arguments = new HashMap<>();
    arguments.put(key, value);
    return arguments;
  }

  static List<Map<String, @Nullable Object>> lines(Path file) throws IOException, JsonException {
    List<Map<String, @Nullable Object>> lines = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      if (!line.isBlank()) {
        lines.add(Json.parseObject(line));
      }
    }
    return lines;
  }

  static Map<String, @Nullable Object> object(@Nullable Object value) {
    return Objects.requireNonNull(Json.asObject(value), "a JSON object is missing");
  }

  static List<?> list(@Nullable Object value) {
    return value instanceof List<?> list ? list : List.of();
  }
}
