package deliberate.internal.policy;

import deliberate.internal.condition.Expression;
import deliberate.internal.origin.UntrustedArguments;
import deliberate.internal.pack.PackOptions;
import deliberate.internal.pack.Packs;
import deliberate.internal.tool.ToolNames;
import deliberate.internal.yaml.YamlNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Reads a rule that names a pack. */
final class PackRules {
  private static final String RECOMMENDED = "recommended";
  private static final String PATHS = "path-allowlist";
  private static final String UNTRUSTED = "untrusted-arguments";

  private record Kind(String name, Effect effect, List<String> options) {}

  /** Most severe first, which is their order in {@code recommended}. */
  private static final List<Kind> KINDS =
      List.of(
          new Kind("destructive-infra", Effect.DENY, List.of("unknown", "wrappers")),
          new Kind("self-protection", Effect.DENY, List.of("unknown", "wrappers")),
          new Kind("credential-read", Effect.REQUIRE_APPROVAL, List.of("unknown", "wrappers")),
          new Kind(
              "production-write",
              Effect.REQUIRE_APPROVAL,
              List.of("unknown", "wrappers", "production")),
          new Kind(PATHS, Effect.REQUIRE_APPROVAL, List.of("unknown", "wrappers", "allow")),
          new Kind(UNTRUSTED, Effect.REQUIRE_APPROVAL, List.of("trusted", "allow", "strict")));

  private PackRules() {}

  /** One rule, or for {@code recommended} one for each of its packs. */
  static List<PolicyRule> read(YamlNode item, YamlNode pack, List<Path> ownFiles) {
    List<String> names = new ArrayList<>(List.of(RECOMMENDED));
    KINDS.forEach(kind -> names.add(kind.name()));
    String name = pack.keyword(names);
    if (name == null) {
      return List.of();
    }
    boolean recommended = name.equals(RECOMMENDED);
    List<Kind> kinds =
        KINDS.stream()
            .filter(kind -> recommended ? !kind.name().equals(UNTRUSTED) : kind.name().equals(name))
            .toList();
    Set<String> keys =
        new LinkedHashSet<>(
            List.of("pack", "tool", "when", "effect", "reason", "assignee", "mode"));
    kinds.forEach(kind -> keys.addAll(kind.options()));
    YamlNode rule = item.withKeys(keys.toArray(new String[0]));

    PackOptions options =
        new PackOptions(
            rule.get("allow").texts(),
            rule.get("wrappers").texts(),
            rule.get("production").texts(),
            ownFiles);
    if (options.allow().isEmpty()
        && (name.equals(PATHS) || (recommended && rule.get("allow").isPresent()))) {
      rule.problem(
          "\"allow\" names no folder; list those that tools may use, such as allow: [src/]");
    }
    Expression when = PolicyReader.expression(rule.get("when"), Expression.Result.CONDITION);
    List<PolicyRule> rules = new ArrayList<>();
    for (Kind kind : kinds) {
      if (!kind.name().equals(PATHS) || !options.allow().isEmpty()) {
        rules.add(
            new PolicyRule(
                kind.name(),
                rule.where(),
                PolicyReader.tools(rule),
                when,
                name.equals(UNTRUSTED)
                    ? untrusted(rule)
                    : new PackMatcher.OfCall(Packs.create(kind.name(), options)),
                null,
                rule.get("effect").keyword(kind.effect()),
                rule.get("unknown").keyword(Effect.REQUIRE_APPROVAL),
                rule.get("reason").text(),
                rule.get("assignee").text(),
                PolicyReader.isEnforced(rule)));
      }
    }
    return rules;
  }

  private static PackMatcher untrusted(YamlNode rule) {
    YamlNode trusted = rule.get("trusted");
    return new PackMatcher.OfOrigins(
        new UntrustedArguments(
            trusted.isPresent() ? trusted.toolNames() : new ToolNames(List.of()),
            rule.get("allow").texts(),
            rule.get("strict").flag(false)));
  }
}
