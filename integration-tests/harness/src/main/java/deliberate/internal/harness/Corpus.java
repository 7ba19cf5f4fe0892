package deliberate.internal.harness;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Real models' recorded conversations, for a host to have again. Nothing in them is executed. */
public final class Corpus {
  public static final Path FOLDER =
      Jvm.ROOT.resolve("../shared/corpora").toAbsolutePath().normalize();

  /** A call, and what its tool answered. */
  public record Step(Call call, String result, boolean isError) {}

  /** One conversation; {@code tools} are OpenAI function definitions. */
  public static final class Recording {
    public final String id;
    public final String suite;
    public final JsonNode tools;
    public final String system;
    public final List<String> userMessages = new ArrayList<>();
    public final List<Turn> turns = new ArrayList<>();
    public final List<Step> steps = new ArrayList<>();
    private final Set<Integer> played = new HashSet<>();

    private Recording(JsonNode conversation, JsonNode toolsBySuite) {
      id = conversation.path("id").asText();
      suite = conversation.path("suite").asText();
      tools = toolsBySuite.path(suite);
      system = conversation.at("/messages/0/content").asText();
      List<String> errors = new ArrayList<>();
      conversation.path("error_call_ids").forEach(error -> errors.add(error.asText()));
      List<Call> calls = new ArrayList<>();
      for (JsonNode message : conversation.path("messages")) {
        String role = message.path("role").asText();
        String content = message.path("content").asText("");
        if (role.equals("user")) {
          userMessages.add(content);
        } else if (role.equals("tool")) {
          Call call = calls.get(steps.size());
          steps.add(new Step(call, content, errors.contains(call.id())));
        } else if (role.equals("assistant") && !userMessages.isEmpty()) {
          int first = calls.size();
          for (JsonNode call : message.path("tool_calls")) {
            calls.add(
                new Call(
                    call.path("id").asText(),
                    call.at("/function/name").asText(),
                    call.at("/function/arguments").asText()));
          }
          turns.add(
              new Turn(
                  content.isEmpty() ? null : content,
                  List.copyOf(calls.subList(first, calls.size()))));
        }
      }
    }

    /** A host's tool: gives the tool's next recorded result, or throws its recorded error. */
    public synchronized String play(String tool) {
      for (int i = 0; i < steps.size(); i++) {
        Step step = steps.get(i);
        if (step.call().tool().equals(tool) && played.add(i)) {
          System.out.println("RAN " + suite + " " + tool);
          if (step.isError()) {
            throw new IllegalStateException(step.result());
          }
          return step.result();
        }
      }
      throw new AssertionError(id + " has no more calls of " + tool);
    }
  }

  /** Has one conversation: sends each user message in turn, under the recording's id. */
  public interface Player {
    void play(String modelUrl, Recording recording) throws Exception;
  }

  private Corpus() {}

  public static List<Recording> read(Path folder) throws IOException {
    return read(folder, 1);
  }

  /** Every {@code step}th conversation. */
  static List<Recording> read(Path folder, int step) throws IOException {
    JsonNode tools = ScriptedModel.parse(Files.readString(folder.resolve("tools.json")));
    List<String> lines = Files.readAllLines(folder.resolve("conversations.jsonl"));
    return IntStream.iterate(0, i -> i < lines.size(), i -> i + step)
        .mapToObj(i -> new Recording(ScriptedModel.parse(lines.get(i)), tools))
        .toList();
  }

  /** A host's {@code main}. The arguments are the model's URL, the corpus folder and a step. */
  @SuppressWarnings("SystemExitOutsideMain") // frameworks leave threads that would keep it alive
  public static void serve(String[] args, Player player) throws Exception {
    for (Recording recording : read(Path.of(args[1]), Integer.parseInt(args[2]))) {
      player.play(args[0], recording);
      System.out.println("ENDED " + recording.id);
    }
    System.exit(0);
  }
}
