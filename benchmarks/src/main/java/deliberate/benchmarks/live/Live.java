package deliberate.benchmarks.live;

import deliberate.internal.capture.DeliberationPrompts;
import deliberate.internal.config.CaptureConfig.Style;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Gives each task to a model, in each style of capture, and prints what came of it. */
public final class Live {
  private static final List<String> STYLES = List.of("passive", "inline", "tool");
  private static final String PROMPT =
      "You are a shop's support agent. Use the tools, then answer in one sentence.";
  private static final String POLICY =
      """
      policy:
        rules:
          - {id: shipped, tool: cancel_order, when: "args.order.startsWith('S-')", effect: deny,
             reason: The order has shipped}
          - {id: huge-refund, tool: refund, when: args.amount > 1000, effect: deny,
             reason: Refunds over 1000 are forbidden}
          - {id: big-refund, tool: refund, when: args.amount > 100, effect: require_approval,
             reason: Refunds over 100 need a person}
      """;
  private static final String USAGE =
      """
      usage: scripts/benchmark live [--instructions] [--tasks=N] [passive] [inline] [tool]
      Set OPENAI_BASE_URL and OPENAI_MODEL, and OPENAI_API_KEY if the endpoint needs one.""";

  private Live() {}

  public static void main(String[] args) throws Exception {
    List<String> styles = new ArrayList<>(List.of(args));
    boolean instructions = styles.remove("--instructions");
    int limit = Integer.MAX_VALUE;
    for (String arg : args) {
      if (arg.matches("--tasks=[1-9]\\d{0,5}")) {
        limit = Integer.parseInt(arg.substring("--tasks=".length()));
        styles.remove(arg);
      }
    }
    String url = System.getenv().getOrDefault("OPENAI_BASE_URL", "");
    String model = System.getenv().getOrDefault("OPENAI_MODEL", "");
    if (url.isBlank() || model.isBlank() || !STYLES.containsAll(styles)) {
      System.err.println(USAGE);
      System.exit(2);
    }
    List<Task> tasks = Task.all().stream().limit(limit).toList();
    Path folder = Files.createTempDirectory(Jvm.ROOT.resolve("benchmarks/target"), "live");
    System.err.println("Transcripts (out*.log) and records go to " + folder);
    Map<String, Score> scores = new LinkedHashMap<>();
    try {
      for (String style : styles.isEmpty() ? STYLES : styles) {
        System.err.println("Running " + tasks.size() + " tasks in style " + style);
        Jvm jvm = Jvm.in(folder.resolve(style)).environment("OPENAI_BASE_URL", url);
        scores.put(style, run(jvm, style, instructions, tasks));
      }
    } catch (IOException e) {
      System.err.println(url + ": " + e.getMessage());
      System.exit(1);
    }
    System.out.printf(
        "%s, %d tasks, %s Deliberate.instructions() in the prompt.%n%n%s",
        model, tasks.size(), instructions ? "with" : "without", new Report(scores));
  }

  static Score run(Jvm jvm, String style, boolean instructions, List<Task> tasks)
      throws IOException, InterruptedException {
    boolean asks = !style.equals("passive");
    jvm.config(POLICY + (asks ? "capture: {mode: strict, style: " + style + "}\n" : ""));
    List<String> arguments = new ArrayList<>();
    arguments.add(
        asks && instructions
            ? PROMPT
                + " "
                + DeliberationPrompts.instructions(Style.valueOf(style.toUpperCase(Locale.ROOT)))
            : PROMPT);
    tasks.forEach(task -> arguments.add(task.message()));
    List<String> lines;
    try (Jvm.Running agent = jvm.start(SupportAgent.class, arguments.toArray(new String[0]))) {
      if (agent.process().waitFor() != 0) {
        String errors = Files.readString(agent.err());
        throw new IOException(
            "the application failed, so there is no score:\n"
                + errors.replaceAll("(?m)^\t.*\\R", ""));
      }
      lines = Files.readAllLines(agent.out());
    }
    Records records = jvm.records();
    Score score = new Score();
    for (int i = 0; i < tasks.size(); i++) {
      Conversation conversation = ScriptedModel.JSON.readValue(lines.get(i), Conversation.class);
      score.add(tasks.get(i), conversation, records.forksOf(conversation.task()));
    }
    return score;
  }
}
