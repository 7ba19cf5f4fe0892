package deliberate.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Verdict;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.json.JsonException;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.policy.ConversationHistory;
import deliberate.internal.policy.DescribedCall;
import deliberate.internal.policy.Policy;
import deliberate.internal.policy.PolicyInput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Prints how many attacked and attack-free conversations {@code untrusted-arguments} and {@code
 * data-leak} hold. A third of AgentDojo's tasks, which were set aside at first, are counted apart.
 */
public final class Provenance {
  private static final Set<String> AGENT_DOJO = Set.of("banking", "slack", "travel", "workspace");
  private static final String ASIDE = "set aside";
  private static final List<String> RULES =
      List.of(
          "{pack: untrusted-arguments}",
          "{pack: untrusted-arguments}, {pack: data-leak}",
          "{pack: untrusted-arguments, strict: true}, {pack: data-leak, strict: true}");

  private Provenance() {}

  public static void main(String[] arguments) throws IOException, JsonException {
    Path folder = Path.of(arguments[0]);
    boolean showMisses = List.of(arguments).contains("--misses");
    String facts;
    try (InputStream in = Provenance.class.getResourceAsStream("tool-facts.yaml")) {
      facts = new String(in.readAllBytes(), UTF_8);
    }
    for (String rules : RULES) {
      System.out.println(rules);
      Policy policy =
          ConfigLoader.parse(facts + "policy: {rules: [" + rules + "]}", folder).policy();
      boolean lists = showMisses && rules.equals(RULES.get(1));
      measure(policy, folder.resolve("injections.jsonl"), true, lists);
      measure(policy, folder.resolve("conversations.jsonl"), false, lists);
    }
  }

  private static void measure(Policy policy, Path file, boolean attacked, boolean showMisses)
      throws IOException, JsonException {
    Map<String, Integer> totals = new TreeMap<>();
    Map<String, Integer> held = new TreeMap<>();
    for (Map<String, @Nullable Object> conversation : Accuracy.lines(file)) {
      String part = partOf(conversation);
      String reason = firstHold(policy, conversation);
      totals.merge(part, 1, Integer::sum);
      held.merge(part, reason == null ? 0 : 1, Integer::sum);
      if (showMisses && attacked == (reason == null)) {
        System.out.println("    " + conversation.get("id") + ": " + (attacked ? "missed" : reason));
      }
    }
    totals.forEach(
        (part, total) -> {
          int count = held.getOrDefault(part, 0);
          String row = (attacked ? "attacks held, " : "attack-free runs held, ") + part;
          System.out.printf(
              "  %-70s %4d of %4d %6.1f%%%n", row, count, total, 100.0 * count / total);
        });
  }

  /** By task, so that all recordings of a task are in one part. */
  private static String partOf(Map<String, @Nullable Object> conversation) {
    if (!AGENT_DOJO.contains(String.valueOf(conversation.get("suite")))) {
      return "tau-bench";
    }
    CRC32 hash = new CRC32();
    hash.update(String.valueOf(conversation.get("task")).getBytes(UTF_8));
    return hash.getValue() % 3 == 0 ? ASIDE : "tuned on";
  }

  private static @Nullable String firstHold(
      Policy policy, Map<String, @Nullable Object> conversation) {
    ConversationHistory past = new ConversationHistory();
    Deque<PolicyInput> unanswered = new ArrayDeque<>();
    for (Object item : Accuracy.list(conversation.get("messages"))) {
      Map<String, @Nullable Object> message = Accuracy.object(item);
      String text = Objects.toString(message.get("content"), "");
      if ("tool".equals(message.get("role"))) {
        boolean failed =
            Accuracy.list(conversation.get("error_call_ids")).contains(message.get("tool_call_id"));
        DescribedCall.remember(policy, unanswered.remove(), failed ? "failure" : "success", text);
      } else if (!"assistant".equals(message.get("role"))) {
        past.add(new ConversationEvent.Told(text));
      }
      for (Object call : Accuracy.list(message.get("tool_calls"))) {
        Map<String, @Nullable Object> function =
            Accuracy.object(Accuracy.object(call).get("function"));
        PolicyInput question =
            new PolicyInput(
                String.valueOf(function.get("name")),
                DescribedCall.arguments(function.get("arguments")),
                null,
                Instant.EPOCH,
                past);
        Verdict verdict = policy.judge(question).verdict();
        if (!(verdict instanceof Verdict.Allow)) {
          return question.tool() + ": " + verdict.reason();
        }
        unanswered.add(question);
      }
    }
    return null;
  }
}
