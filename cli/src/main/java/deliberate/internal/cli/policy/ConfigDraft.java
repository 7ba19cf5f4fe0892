package deliberate.internal.cli.policy;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.tool.ToolTraits;
import deliberate.internal.tool.ToolTraits.Kind;
import deliberate.internal.tool.ToolTraits.Label;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A first config for the tools that have been seen. */
final class ConfigDraft {
  /** Models choose names, and any other could act as YAML, CEL or a pattern. */
  private static final Pattern PLAIN_TOOL = Pattern.compile("\\w[\\w.:/-]{0,127}");

  private static final int MOST_NAMED = 3;

  private final Map<String, SeenTool> tools = new TreeMap<>();
  private long leftOut;

  void add(RecordedCall call) {
    if (PLAIN_TOOL.matcher(call.tool()).matches()) {
      tools.computeIfAbsent(call.tool(), SeenTool::new).add(call);
    } else {
      leftOut++;
    }
  }

  /** A warning in a few lines, if the tools have all that an attacker needs to take data out. */
  @Nullable String leakWarning() {
    String holders = named(traits -> traits.returns().contains(Label.PRIVATE));
    String readers = named(traits -> traits.returns().contains(Label.UNTRUSTED));
    String senders = named(ToolTraits::sends);
    if (holders.isEmpty() || readers.isEmpty() || senders.isEmpty()) {
      return null;
    }
    return """
        This agent has private data (%s),
        untrusted text (%s)
        and a way out (%s).
        Whoever writes that text can ask the model to send the data away.\
        """
        .formatted(holders, readers, senders);
  }

  private String named(Predicate<ToolTraits> fact) {
    List<String> names =
        tools.values().stream()
            .filter(tool -> fact.test(ToolGuess.of(tool)))
            .map(tool -> tool.name)
            .toList();
    String first = String.join(", ", names.subList(0, Math.min(MOST_NAMED, names.size())));
    return names.size() > MOST_NAMED
        ? first + " and " + (names.size() - MOST_NAMED) + " more"
        : first;
  }

  String yaml() {
    StringBuilder facts = new StringBuilder();
    StringBuilder rules = new StringBuilder();
    for (SeenTool tool : tools.values()) {
      ToolTraits traits = ToolGuess.of(tool);
      facts.append(facts(tool, traits));
      if (traits.kind() == Kind.DESTRUCTIVE) {
        rules.append(hold("confirm-" + tool.name, tool.name, "", "This cannot be undone"));
      } else if (traits.kind() != Kind.READ) {
        tool.amounts.forEach((name, amounts) -> rules.append(large(tool.name, name, amounts)));
      }
    }
    if (leftOut > 0) {
      facts.append("  # Left out: " + count(leftOut, "call") + " to tools with unusual names.\n");
    }
    if (!named(ToolTraits::sends).isEmpty()) {
      rules.insert(
          0,
          "    # Secrets and private data that a tool would send away.\n    - pack: data-leak\n");
    }
    String warning = leakWarning();
    return """
        # Drafted from recorded calls. Try it on them with `deliberate policy simulate`.

        # Verdicts are recorded and nothing is refused. Change to enforce when they look right.
        mode: observe

        # Guessed from names, MCP annotations and recorded calls: check each.
        # A tool that is not here counts as write.
        tools:
        %s
        %s%spolicy:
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
        .formatted(
            facts,
            MaskDraft.yaml(tools.values()),
            warning == null ? "" : warning.replaceAll("(?m)^", "# ") + "\n",
            rules);
  }

  private static String facts(SeenTool tool, ToolTraits traits) {
    List<String> returns = traits.returns().stream().map(Label::word).toList();
    return "  \"%s\": {kind: %s%s%s%s}  # %s%s\n"
        .formatted(
            tool.name,
            traits.kind().word(),
            traits.irreversible() ? ", irreversible: true" : "",
            returns.isEmpty()
                ? ""
                : ", returns: " + (returns.size() > 1 ? returns : returns.get(0)),
            traits.sends() ? ", sends: true" : "",
            count(tool.calls, "call"),
            ToolGuess.readsByHintAlone(tool) ? "; only its server says that it reads" : "");
  }

  private static String large(String tool, String argument, RecordedAmounts amounts) {
    String when = "args." + argument + " > " + amounts.usual().toPlainString();
    return "    # Set your own limit. This one holds %s.\n".formatted(amounts.describe())
        + hold("large-" + tool + "-" + argument, tool, when, "This is more than usual");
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
}
