package deliberate.internal.policy;

import deliberate.internal.condition.Expression;
import deliberate.internal.tool.ToolsConfig;
import deliberate.internal.yaml.KeySpelling;
import deliberate.internal.yaml.YamlNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Compiles the {@code policy:} section of a config whose other sections are given.
 *
 * @param ownFiles what {@code self-protection} guards
 * @param folderOf where a rule's relative file names start
 */
public record PolicyReader(
    List<Path> ownFiles,
    Function<YamlNode, Path> folderOf,
    Map<String, String> labels,
    ToolsConfig tools,
    boolean trustsHints) {

  /** Problems are noted on the nodes; if there are any, the result must not be used. */
  public Policy read(YamlNode policy, YamlNode toolsSection, YamlNode resultsSection) {
    List<PolicyRule> rules = new ArrayList<>();
    Set<String> ids = new HashSet<>();
    Map<YamlNode, List<String>> fromFiles = new HashMap<>();
    int position = 0;
    for (YamlNode item : policy.get("rules").items()) {
      position++;
      String packKey = KeySpelling.find("pack", item.entries().keySet());
      if (packKey != null) {
        for (PackRule rule :
            PackRule.read(item, item.get(packKey), ownFiles, folderOf.apply(item))) {
          rules.add(rule);
          fromFiles
              .computeIfAbsent(item, unused -> new ArrayList<>())
              .addAll(rule.pack().commandsFromFiles());
        }
        continue;
      }
      PolicyRule rule = rule(item, position);
      if (!ids.add(rule.header().id())) {
        item.problem("an earlier rule has this id; give each rule its own");
      }
      rules.add(rule);
    }
    for (PolicyRule rule : rules) {
      for (Expression expression : rule.expressions()) {
        expression.warmUp();
      }
    }
    Effect fallback = policy.get("default").keyword(Effect.ALLOW);
    String reason = fallback == Effect.ALLOW ? null : "no rule allows this call";
    String source = PolicySource.of(policy, fromFiles, toolsSection, resultsSection, trustsHints);
    var results = new ResultRules(resultsSection, labels, tools, trustsHints);
    return new Policy(
        rules, fallback.verdict(null, reason, null), results, labels, tools, trustsHints, source);
  }

  private static PolicyRule rule(YamlNode item, int position) {
    YamlNode rule =
        item.withKeys(
            "id", "tool", "when", "limit", "effect", "reason", "assignee", "mode", "pack");
    String id = rule.get("id").text("rule-" + position);
    if (rule.get("limit").isPresent()) {
      return LimitRule.read(rule, id);
    }
    // With an unknown key, that is likelier the effect misspelt, and is reported already.
    if (item.entries().size() == rule.entries().size()) {
      rule.require("effect", "deny");
    }
    return new PolicyRule.ConditionRule(RuleHeader.read(rule, id, Effect.DENY, null));
  }
}
