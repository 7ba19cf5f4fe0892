package deliberate.internal.policy;

import deliberate.internal.condition.Expression;
import deliberate.internal.condition.Variables;
import deliberate.internal.tool.ToolNames;
import deliberate.internal.yaml.YamlNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys that every kind of rule has.
 *
 * @param where its file and line
 */
record RuleHeader(
    String id,
    String where,
    ToolNames tools,
    @Nullable Expression when,
    Effect effect,
    @Nullable String reason,
    @Nullable String assignee,
    boolean enforced) {

  /** The effect and reason are those of a rule that gives none. */
  static RuleHeader read(YamlNode rule, String id, Effect effect, @Nullable String reason) {
    return read(rule, id, Expression.Result.CONDITION, rule.get("effect").keyword(effect), reason);
  }

  static RuleHeader ofResult(YamlNode entry, String id) {
    return read(entry, id, Expression.Result.RESULT_CONDITION, Effect.DENY, null);
  }

  private static RuleHeader read(
      YamlNode rule,
      String id,
      Expression.Result condition,
      Effect effect,
      @Nullable String reason) {
    YamlNode tool = rule.get("tool");
    ToolNames tools = ToolNames.read(tool);
    if (tools.patterns().isEmpty() && (tool.isList() || tool.written().contains(","))) {
      tool.problem("\"tool\" names no tool; name one, or remove the key for all");
    }
    String ownReason = rule.get("reason").text();
    return new RuleHeader(
        id,
        rule.where(),
        tools,
        Expression.compile(rule.get("when"), condition),
        effect,
        ownReason != null ? ownReason : reason,
        rule.get("assignee").text(),
        !"observe".equals(rule.get("mode").keyword(List.of("enforce", "observe"))));
  }

  RuleHeader with(String otherId, Effect otherEffect) {
    return new RuleHeader(otherId, where, tools, when, otherEffect, reason, assignee, enforced);
  }

  /** A rule that allows goes only by the name that the model sees. */
  boolean names(String tool, @Nullable String serverName) {
    return tools.matches(tool)
        || (serverName != null && effect != Effect.ALLOW && tools.matches(serverName));
  }

  boolean applies(ConditionInputs call) {
    if (when == null || when.test(call)) {
      return true;
    }
    Variables renamed = effect == Effect.ALLOW ? null : call.withServerNames(when);
    return renamed != null && when.test(renamed);
  }

  /** Its place and id, as a message starts. */
  String title() {
    return where + ": rule \"" + id + "\"";
  }
}
