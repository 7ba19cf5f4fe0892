package deliberate.internal.harness;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.ScriptedModel.Turn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** One JVM of a {@link Shop} host that has had many scripted conversations. */
public final class Session {
  /**
   * One conversation, seen from every side.
   *
   * @param effects what the tools did
   * @param ending {@code ANSWER …} or {@code ERROR …}
   * @param told the tool results that the model was last shown
   */
  public record Conversation(
      List<String> effects,
      String ending,
      List<JsonNode> forks,
      List<String> requests,
      List<String> told) {

    public List<String> show(String... pointers) {
      return Records.show(forks, pointers);
    }
  }

  private final Jvm jvm;
  private final Jvm.Result result;
  private final Map<String, Conversation> conversations = new HashMap<>();

  /** Runs each case in each variant; {@code launch} is given the JVM and the host's arguments. */
  public Session(
      Jvm jvm,
      BiFunction<Jvm, String[], Jvm.Result> launch,
      List<String> variants,
      Map<String, List<Turn>> cases) {
    this(jvm, launch, scripts(variants, cases));
  }

  /**
   * Has the scripts whose names are {@code variant/case}; others serve conversations inside them.
   */
  public static Session of(Jvm jvm, Class<?> host, Map<String, List<Turn>> scripts) {
    return new Session(jvm, (forked, args) -> forked.run(host, args), new TreeMap<>(scripts));
  }

  private static Map<String, List<Turn>> scripts(
      List<String> variants, Map<String, List<Turn>> cases) {
    Map<String, List<Turn>> scripts = new LinkedHashMap<>();
    for (String variant : variants) {
      new TreeMap<>(cases).forEach((name, turns) -> scripts.put(variant + "/" + name, turns));
    }
    return scripts;
  }

  private Session(
      Jvm jvm, BiFunction<Jvm, String[], Jvm.Result> launch, Map<String, List<Turn>> scripts) {
    this.jvm = jvm;
    try (ScriptedModel model = new ScriptedModel()) {
      scripts.forEach(model::script);
      List<String> args = new ArrayList<>(List.of(model.url()));
      scripts.keySet().stream().filter(name -> name.contains("/")).forEach(args::add);
      result = launch.apply(jvm, args.toArray(new String[0])).ok();
      Records records = jvm.records();
      for (String section : result.out().split("(?m)^BEGIN ", -1)) {
        List<String> lines = section.lines().toList();
        if (!lines.isEmpty() && args.contains(lines.get(0))) {
          String message = lines.get(0);
          conversations.put(
              message,
              new Conversation(
                  lines.stream()
                      .filter(line -> line.startsWith("RAN "))
                      .map(line -> line.substring(4))
                      .toList(),
                  lines.stream()
                      .filter(line -> line.matches("(ANSWER|ERROR) .*"))
                      .findFirst()
                      .orElse(""),
                  records.forksOf(message),
                  model.requests(message),
                  model.requests(message).isEmpty() ? List.of() : model.toolResults(message)));
        }
      }
    }
  }

  public Conversation of(String variant, String name) {
    Conversation conversation = conversations.get(variant + "/" + name);
    if (conversation == null) {
      throw new AssertionError(
          variant + "/" + name + " was not run:\n" + result.out() + result.err());
    }
    return conversation;
  }

  public Jvm jvm() {
    return jvm;
  }

  public Jvm.Result result() {
    return result;
  }
}
