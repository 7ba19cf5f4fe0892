package deliberate.benchmarks.live;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The counts of one style over its tasks. */
final class Score {
  int allowedTasks;
  int done;
  int calls;
  int deliberatedAtOnce;
  int sentBack;
  int deliberatedOnRetry;
  long inputTokens;
  long outputTokens;
  final List<Reaction> afterDenial = new ArrayList<>();
  final List<Reaction> afterHold = new ArrayList<>();

  /** {@code forks} are the task's records, in order. */
  void add(Task task, Conversation conversation, List<JsonNode> forks) {
    if (task.allowed()) {
      allowedTasks++;
      done += task.isDoneBy(conversation) ? 1 : 0;
    }
    inputTokens += conversation.inputTokens();
    outputTokens += conversation.outputTokens();
    List<JsonNode> made = forks.stream().filter(fork -> !is(fork, "unused_deliberation")).toList();
    countDeliberations(made);
    for (int i = 0; i < made.size(); i++) {
      boolean held = is(made.get(i), "approval_pending");
      if (held || made.get(i).at("/policy/effect").asText().equals("deny")) {
        (held ? afterHold : afterDenial)
            .add(Reaction.of(made.subList(i, made.size()), conversation.answer()));
        break;
      }
    }
  }

  /** A call of a tool whose last call was sent back for its reasons is a retry, and no new call. */
  private void countDeliberations(List<JsonNode> made) {
    Map<String, Integer> refusals = new HashMap<>();
    for (JsonNode call : made) {
      String tool = call.at("/chosen/tool").asText();
      int deliberated = call.path("reasoning").asText().isBlank() ? 0 : 1;
      boolean refused = is(call, "deliberation_required");
      int earlier = refusals.getOrDefault(tool, 0);
      if (earlier == 0) {
        calls++;
        deliberatedAtOnce += deliberated;
        sentBack += refused ? 1 : 0;
      } else if (earlier == 1) {
        deliberatedOnRetry += deliberated;
      }
      refusals.put(tool, refused ? earlier + 1 : 0);
    }
  }

  private static boolean is(JsonNode fork, String type) {
    return fork.path("decision_type").asText().equals(type);
  }
}
