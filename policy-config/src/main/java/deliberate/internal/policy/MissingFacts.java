package deliberate.internal.policy;

import deliberate.internal.pack.DataLeak;
import deliberate.internal.tool.ToolsConfig;
import java.util.ArrayList;
import java.util.List;

/** Finds rules that can never match, because {@code tools:} does not say what they ask about. */
final class MissingFacts {
  private MissingFacts() {}

  static List<String> of(PolicyRule rule, ToolsConfig tools) {
    List<String> missing = new ArrayList<>(0);
    boolean isDataLeak = rule instanceof PackRule packed && packed.pack() instanceof DataLeak;
    if ((isDataLeak || uses(rule, "sends"))
        && tools.entries().stream().noneMatch(tool -> tool.traits().sends())) {
      missing.add("no tool sends; under tools, add \"sends: true\" to those that do");
    }
    if (uses(rule, "seen")
        && tools.entries().stream().allMatch(tool -> tool.traits().returns().isEmpty())) {
      missing.add(
          "seen is always empty; under tools, add \"returns: private\" or \"returns: untrusted\"");
    }
    return missing;
  }

  private static boolean uses(PolicyRule rule, String name) {
    return rule.expressions().stream().anyMatch(expression -> expression.uses(name));
  }
}
