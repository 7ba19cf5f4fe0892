package deliberate.internal.policy;

import deliberate.api.Verdict;
import deliberate.internal.pack.InspectedCall;
import deliberate.internal.pack.Pack;
import deliberate.internal.pack.PackFinding;
import deliberate.internal.pack.PackOptions;
import deliberate.internal.yaml.YamlNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A rule that matches what its pack finds.
 *
 * @param unknown the effect on a call that the pack cannot inspect
 * @param risky the effect on a call that the pack finds risky
 */
record PackRule(RuleHeader header, Pack pack, Effect unknown, Effect risky) implements PolicyRule {
  /** One rule, or for {@code recommended} one for each of its packs. */
  static List<PackRule> read(YamlNode item, YamlNode pack, List<Path> ownFiles, Path base) {
    List<String> names = new ArrayList<>(List.of(Packs.RECOMMENDED));
    for (Packs.Entry entry : Packs.ALL) {
      names.add(entry.name());
    }
    String name = pack.keyword(names);
    if (name == null) {
      return List.of();
    }
    Set<String> keys =
        new LinkedHashSet<>(
            List.of("pack", "tool", "when", "effect", "reason", "assignee", "mode"));
    for (Packs.Entry entry : Packs.named(name)) {
      keys.addAll(List.of(entry.options().split(" ", -1)));
    }
    keys.remove("");
    YamlNode rule = item.withKeys(keys.toArray(new String[0]));
    PackOptions options = new PackOptions(rule, ownFiles, base);
    RuleHeader shared = RuleHeader.read(rule, name, Effect.DENY, null);
    List<PackRule> rules = new ArrayList<>();
    for (Packs.Entry entry : Packs.named(name)) {
      if (entry.name().equals(name)
          || entry.recommended() == Packs.Recommended.YES
          || rule.get("allow").isPresent()) {
        RuleHeader header = shared.with(entry.name(), rule.get("effect").keyword(entry.effect()));
        Pack made = entry.factory().apply(options);
        Effect unknown = rule.get("unknown").keyword(Effect.REQUIRE_APPROVAL);
        Effect risky = rule.get("effect").isPresent() ? header.effect() : Effect.REQUIRE_APPROVAL;
        rules.add(new PackRule(header, made, unknown, risky));
      }
    }
    return rules;
  }

  @Override
  public @Nullable Match match(ConditionInputs call) {
    if (!header.applies(call)) {
      return null;
    }
    PackFinding finding = pack.inspect(call.inspection());
    InspectedCall onServer = header.effect() == Effect.ALLOW ? null : call.inspectionOnServer();
    if (onServer != null) {
      finding = finding.or(pack.inspect(onServer));
    }
    if (finding instanceof PackFinding.Match match) {
      return new Match(verdict(header.effect(), match.reason()), true, match.line());
    }
    if (finding instanceof PackFinding.Risk risk) {
      if (risky != Effect.ALLOW && (risk.doubt() == null || unknown != Effect.DENY)) {
        return new Match(verdict(risky, risk.reason()), true);
      }
      finding = risk.doubt();
    }
    return finding instanceof PackFinding.Unknown doubt && unknown != Effect.ALLOW
        ? new Match(verdict(unknown, doubt.reason()), false)
        : null;
  }

  private Verdict verdict(Effect effect, String finding) {
    String reason = header.reason() == null ? finding : header.reason() + " (" + finding + ")";
    return effect.verdict(header.id(), reason, header.assignee());
  }
}
