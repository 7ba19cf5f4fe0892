package deliberate.internal.policy;

import deliberate.internal.json.Json;
import deliberate.internal.yaml.KeySpelling;
import deliberate.internal.yaml.YamlNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * {@code policy}, {@code tools} and {@code results} as JSON that is itself a config. Layout,
 * comments, key order and the case of keywords leave no trace, and {@code ${VAR}} stays as written,
 * since it may be secret.
 */
final class PolicySource {
  private static final Set<String> KEYWORDS =
      Set.of(
          "default",
          "effect",
          "mode",
          "pack",
          "per",
          "kind",
          "irreversible",
          "returns",
          "sends",
          "shell",
          "strict",
          "unknown");

  private PolicySource() {}

  /** {@code fromFiles} has, for each pack's rule, the rows that take the place of its files. */
  static String of(
      YamlNode policy,
      Map<YamlNode, List<String>> fromFiles,
      YamlNode tools,
      YamlNode results,
      boolean trustsHints) {
    // The order of tools decides between patterns, so it stays.
    Map<String, Object> traits = new LinkedHashMap<>();
    for (Map.Entry<String, YamlNode> tool : tools.entries().entrySet()) {
      traits.put(tool.getKey(), object(tool.getValue()));
    }
    Map<String, Object> source = new LinkedHashMap<>();
    Map<String, Object> section = object(policy);
    section.computeIfPresent(
        "rules",
        (key, written) ->
            policy.get(key).items().stream()
                .map(rule -> rule(rule, fromFiles.getOrDefault(rule, List.of())))
                .toList());
    source.put("policy", section);
    source.put("tools", traits);
    if (trustsHints) {
      source.put("mcp", Map.of("trust_annotations", true));
    }
    if (!results.items().isEmpty()) {
      source.put("results", value(results, false));
    }
    return Json.write(source);
  }

  private static Map<String, Object> rule(YamlNode rule, List<String> fromFiles) {
    Map<String, Object> object = object(rule);
    if (object.remove("files") != null) {
      Object own = object.getOrDefault("commands", List.of());
      List<Object> commands = new ArrayList<>(own instanceof List<?> list ? list : List.of(own));
      commands.addAll(fromFiles);
      object.put("commands", commands);
    }
    return object;
  }

  private static Map<String, Object> object(YamlNode mapping) {
    Map<String, Object> object = new TreeMap<>();
    for (Map.Entry<String, YamlNode> entry : mapping.entries().entrySet()) {
      String key = KeySpelling.fold(entry.getKey());
      Object value = value(entry.getValue(), KEYWORDS.contains(key));
      if (!value.equals("")) {
        object.put(key, value);
      }
    }
    return object;
  }

  private static Object value(YamlNode node, boolean keyword) {
    if (node.isMapping()) {
      return object(node);
    }
    if (node.isList()) {
      List<Object> items = new ArrayList<>();
      for (YamlNode item : node.items()) {
        items.add(value(item, keyword));
      }
      return items;
    }
    return keyword && !node.isFromEnvironment()
        ? node.written().toLowerCase(Locale.ROOT)
        : node.written();
  }
}
