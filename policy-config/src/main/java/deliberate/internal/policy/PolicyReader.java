package deliberate.internal.policy;

import deliberate.internal.condition.Expression;
import deliberate.internal.tool.ToolNames;
import deliberate.internal.tool.ToolsConfig;
import deliberate.internal.yaml.Durations;
import deliberate.internal.yaml.KeySpelling;
import deliberate.internal.yaml.YamlNode;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiles the {@code policy:} section of a config whose other sections are given. */
public record PolicyReader(
    @Nullable Path file, Path dir, Map<String, String> labels, ToolsConfig tools) {

  /** Problems are noted on the nodes; if there are any, the result must not be used. */
  public Policy read(YamlNode config) {
    YamlNode policy = config.get("policy").withKeys("default", "rules");
    List<PolicyRule> rules = new ArrayList<>();
    Set<String> ids = new HashSet<>();
    int position = 0;
    for (YamlNode item : policy.get("rules").items()) {
      position++;
      YamlNode pack = packOf(item);
      if (pack != null) {
        rules.addAll(PackRules.read(item, pack, file == null ? List.of(dir) : List.of(file, dir)));
        continue;
      }
      PolicyRule rule = rule(item, position);
      if (!ids.add(rule.id())) {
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
    return new Policy(
        rules,
        fallback.verdict(null, reason, null),
        labels,
        tools,
        PolicySource.of(policy, config.get("tools")));
  }

  private static @Nullable YamlNode packOf(YamlNode item) {
    for (Map.Entry<String, YamlNode> entry : item.entries().entrySet()) {
      if (KeySpelling.fold(entry.getKey()).equals("pack")) {
        return entry.getValue();
      }
    }
    return null;
  }

  private static PolicyRule rule(YamlNode item, int position) {
    YamlNode rule =
        item.withKeys(
            "id", "tool", "when", "limit", "effect", "reason", "assignee", "mode", "pack");
    Limit limit = rule.get("limit").isPresent() ? limit(rule.get("limit")) : null;
    Effect effect = rule.get("effect").keyword(Effect.DENY);
    String reason = rule.get("reason").text();
    if (limit != null) {
      // Totals are kept by id, so an id made from the position would move them.
      rule.require("id", "daily-refunds");
      if (effect == Effect.ALLOW) {
        rule.get("effect").mustBe("deny or require_approval, which is what happens past the limit");
      }
      reason = reason != null ? reason : describeLimit(rule.get("limit"));
    } else if (item.entries().size() == rule.entries().size()) {
      // With an unknown key, that is likelier the effect misspelt, and is reported already.
      rule.require("effect", "deny");
    }
    return new PolicyRule(
        rule.get("id").text("rule-" + position),
        rule.where(),
        tools(rule),
        expression(rule.get("when"), Expression.Result.CONDITION),
        null,
        limit,
        effect,
        effect,
        reason,
        rule.get("assignee").text(),
        isEnforced(rule));
  }

  static ToolNames tools(YamlNode rule) {
    ToolNames names = rule.get("tool").toolNames();
    if (names.patterns().isEmpty()
        && (rule.get("tool").isList() || rule.get("tool").written().contains(","))) {
      rule.get("tool").problem("\"tool\" names no tool; name one, or remove the key for all");
    }
    return names;
  }

  static boolean isEnforced(YamlNode rule) {
    return !"observe".equals(rule.get("mode").keyword(List.of("enforce", "observe")));
  }

  static @Nullable Expression expression(YamlNode node, Expression.Result result) {
    return node.isPresent() ? Expression.compile(node, result) : null;
  }

  private static YamlNode limitKeys(YamlNode section) {
    return section.withKeys("sum", "max", "per", "by");
  }

  private static Limit limit(YamlNode section) {
    YamlNode limit = limitKeys(section);
    BigDecimal max = limit.require("max", "10").number();
    if (max != null && max.signum() < 0) {
      limit.get("max").mustBe("a number that is not negative");
    }
    return new Limit(
        expression(limit.get("sum"), Expression.Result.AMOUNT),
        max != null ? max : BigDecimal.ZERO,
        per(limit.require("per", "24h")),
        expression(limit.get("by"), Expression.Result.ANY));
  }

  private static LimitCharge.Per per(YamlNode node) {
    String text = KeySpelling.fold(node.text("run"));
    if (text.equals("conversation")) {
      return new LimitCharge.Per.Conversation();
    }
    if (!text.equals("run")) {
      Duration length = Durations.parse(text);
      if (length != null && !length.isZero()) {
        return new LimitCharge.Per.Window(length);
      }
      node.mustBe("run, conversation or a duration above zero, such as 24h");
    }
    return new LimitCharge.Per.Run();
  }

  private static String describeLimit(YamlNode section) {
    YamlNode limit = limitKeys(section);
    YamlNode sum = limit.get("sum");
    return "this call would take "
        + (sum.isPresent() ? "the total of " + sum.written() : "the number of calls")
        + " past "
        + limit.get("max").written()
        + " per "
        + limit.get("per").written().toLowerCase(Locale.ROOT);
  }
}
