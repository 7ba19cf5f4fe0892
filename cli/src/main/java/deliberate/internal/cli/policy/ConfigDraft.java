package deliberate.internal.cli.policy;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.policy.Arguments;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A first config for the tools that have been seen. What each does is guessed from its name. */
final class ConfigDraft {
  private static final Set<String> READING =
      Set.of(
          "get",
          "list",
          "read",
          "search",
          "find",
          "lookup",
          "look",
          "show",
          "describe",
          "count",
          "view",
          "calculate");
  private static final Set<String> DESTROYING =
      Set.of("delete", "drop", "destroy", "remove", "purge", "wipe", "truncate", "terminate");
  private static final Set<String> FINAL =
      Set.of("send", "pay", "refund", "transfer", "charge", "publish", "post");
  private static final Set<String> JOINING = Set.of("and", "or", "then");
  private static final Set<String> AMOUNTS = Set.of("amount", "total", "price", "cost", "quantity");

  /** Models choose names, and any other could act as YAML, CEL or a pattern. */
  private static final Pattern PLAIN_TOOL = Pattern.compile("\\w[\\w.:/-]{0,127}");

  private static final Pattern PLAIN_ARGUMENT = Pattern.compile("[A-Za-z]\\w{0,63}");

  private static final class Seen {
    long calls;
    final Map<String, BigDecimal> largest = new TreeMap<>();

    void noteAmount(String name, @Nullable Object value) {
      if (value instanceof Number number
          && number.doubleValue() >= 0.001
          && number.doubleValue() < 1e15
          && PLAIN_ARGUMENT.matcher(name).matches()
          && !Collections.disjoint(words(name), AMOUNTS)) {
        largest.merge(name, new BigDecimal(number.toString()), BigDecimal::max);
      }
    }
  }

  private final Map<String, Seen> tools = new TreeMap<>();
  private long leftOut;

  void add(RecordedCall call) {
    if (!PLAIN_TOOL.matcher(call.tool()).matches()) {
      leftOut++;
      return;
    }
    Seen seen = tools.computeIfAbsent(call.tool(), unused -> new Seen());
    seen.calls++;
    if (call.entry().status().equals("success")
        && call.arguments() instanceof Arguments.Values arguments) {
      arguments.values().forEach(seen::noteAmount);
    }
  }

  String yaml() {
    StringBuilder traits = new StringBuilder();
    StringBuilder rules = new StringBuilder();
    for (Map.Entry<String, Seen> entry : tools.entrySet()) {
      String tool = entry.getKey();
      Seen seen = entry.getValue();
      List<String> words = words(tool);
      boolean destroys = !Collections.disjoint(words, DESTROYING);
      boolean reads =
          !destroys && READING.contains(words.get(0)) && Collections.disjoint(words, JOINING);
      boolean irreversible = destroys || (!reads && !Collections.disjoint(words, FINAL));
      String kind = destroys ? "destructive" : reads ? "read" : "write";
      traits.append(
          "  \"%s\": {kind: %s%s}  # %s\n"
              .formatted(
                  tool,
                  kind,
                  irreversible ? ", irreversible: true" : "",
                  count(seen.calls, "call")));
      if (destroys) {
        rules.append(hold("confirm-" + tool, tool, "", "This cannot be undone"));
      } else if (!reads) {
        for (Map.Entry<String, BigDecimal> largest : seen.largest.entrySet()) {
          String id = "large-" + tool + "-" + largest.getKey();
          String when = "args." + largest.getKey() + " > " + largest.getValue().toPlainString();
          rules.append(hold(id, tool, when, "This is more than any recorded call"));
        }
      }
    }
    if (leftOut > 0) {
      traits.append("  # Left out: " + count(leftOut, "call") + " to tools with unusual names.\n");
    }
    return """
        # Drafted from recorded calls. Try it on them with `deliberate policy simulate`.

        # Verdicts are recorded and nothing is refused. Change to enforce when they look right.
        mode: observe

        # Kinds are guessed from names: check each. A tool that is not here counts as write.
        tools:
        %s
        policy:
          default: allow
          rules:
            # Destructive commands, credentials, production, and this config.
            - pack: recommended
            # Recipients and other values that came from a tool's text and not from the user.
            - pack: untrusted-arguments
        %s    # A model that repeats one call is stuck.
            - id: no-loops
              limit: {max: 20, per: run, by: "[tool, args]"}
              effect: deny

        approvals:
          expires: 24h
          # assignee: "@oncall"

        # To sign each run, make a key with `deliberate keygen --out signer`.
        # journal: {signing_key: signer.key}
        """
        .formatted(traits, rules);
  }

  private static String hold(String id, String tool, String when, String reason) {
    String condition = when.isEmpty() ? "" : "      when: " + when + "\n";
    return """
            - id: "%s"
              tool: "%s"
        %s      effect: require_approval
              reason: %s
        """
        .formatted(id, tool, condition, reason);
  }

  private static List<String> words(String name) {
    return Arrays.stream(name.split("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])", -1))
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }
}
