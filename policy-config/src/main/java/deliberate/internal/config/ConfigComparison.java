package deliberate.internal.config;

import deliberate.internal.json.Json;
import deliberate.internal.policy.Effect;
import deliberate.internal.yaml.ConfigException;
import deliberate.internal.yaml.KeySpelling;
import deliberate.internal.yaml.YamlNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a second reading of a config's files means for a process that is running on the first. */
public final class ConfigComparison {
  private static final Set<String> LIVE =
      Set.of(
          "include",
          "policy.default",
          "policy.rules",
          "tools",
          "results",
          "capture",
          "mode",
          "console.users");

  private ConfigComparison() {}

  /** The keys that differ and that only a restart applies, such as {@code approvals.wait}. */
  public static List<String> needingRestart(Config started, Config later) {
    Map<String, String> before = fixedSettings(started.source().root());
    Map<String, String> after = fixedSettings(later.source().root());
    Set<String> keys = new TreeSet<>(before.keySet());
    keys.addAll(after.keySet());
    return keys.stream().filter(key -> !Objects.equals(before.get(key), after.get(key))).toList();
  }

  private static Map<String, String> fixedSettings(YamlNode root) {
    Map<String, String> settings = new HashMap<>();
    root.entries()
        .forEach(
            (key, section) -> {
              if (section.isMapping() && !LIVE.contains(key)) {
                section
                    .entries()
                    .forEach(
                        (inner, value) ->
                            put(settings, key + "." + KeySpelling.fold(inner), value));
              } else {
                put(settings, key, section);
              }
            });
    return settings;
  }

  private static void put(Map<String, String> settings, String key, YamlNode value) {
    Object json = value.jsonOfTexts();
    if (json != null && !LIVE.contains(key)) {
      settings.put(key, Json.write(json));
    }
  }

  /** Throws {@link ConfigException} if a file looks emptied or cut short. */
  public static void refuseEmptied(Config inForce, Config later) {
    ConfigSource before = inForce.source();
    ConfigSource after = later.source();
    if (after.root().entries().isEmpty()) {
      throw new ConfigException(after.root().file() + ": the file is empty");
    }
    if (before.isFromStore() || after.isFromStore()) {
      return;
    }
    PolicyPart all = after.joined();
    Set<String> kept = texts(all);
    for (PolicyPart was : before.parts()) {
      // Rules that moved to another file are not lost.
      if (!kept.containsAll(texts(was))) {
        after.parts().stream()
            .filter(now -> now.file().equals(was.file()))
            .forEach(now -> refuseEmptied(was, now));
      }
    }
    refuseEmptied(before.joined(), all);
  }

  private static Set<String> texts(PolicyPart part) {
    return Stream.of(part.rules(), part.results().items(), List.of(part.policy().get("default")))
        .flatMap(List::stream)
        .filter(YamlNode::isPresent)
        .map(rule -> Json.write(rule.jsonOfTexts()))
        .collect(Collectors.toSet());
  }

  private static void refuseEmptied(PolicyPart was, PolicyPart now) {
    // Where there were no rules, these did their work.
    boolean lostResults = !was.results().items().isEmpty() && !now.results().isList();
    boolean lostDefault =
        was.policy().get("default").keyword(Effect.ALLOW) != Effect.ALLOW
            && !now.policy().get("default").isPresent();
    if ((!was.rules().isEmpty() || lostResults || lostDefault)
        && now.rules().isEmpty()
        && !now.saysNoRules()) {
      throw new ConfigException(
          now.file() + ": it removes every rule; if you mean that, write rules: [] under policy:");
    }
  }
}
