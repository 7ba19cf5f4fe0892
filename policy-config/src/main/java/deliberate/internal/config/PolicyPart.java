package deliberate.internal.config;

import deliberate.internal.yaml.KeySpelling;
import deliberate.internal.yaml.YamlNode;
import deliberate.internal.yaml.YamlReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The {@code policy}, {@code tools} and {@code results} of one file.
 *
 * @param folder where its relative file names start
 */
record PolicyPart(YamlNode policy, YamlNode tools, YamlNode results, Path folder) {
  private static final int MAX_FILES = 100;

  /** {@code policy} is the file's section of that name, with its keys checked. */
  static PolicyPart of(YamlNode root, YamlNode policy, Path folder) {
    var part =
        new PolicyPart(
            policy.only("default", "rules"), root.get("tools"), root.get("results"), folder);
    // Checked here, since a later file's section would hide one of the wrong shape.
    part.rules();
    part.tools().entries();
    part.results().items();
    return part;
  }

  /** A file that holds nothing else, but for {@code keys}. */
  static YamlNode checkedFragment(YamlNode document, String... keys) {
    if (document.entries().isEmpty()) {
      document.problem("the file is empty; to have no rules, write policy: {rules: []}");
    } else if (document.get("rules").isPresent()) {
      document.get("rules").problem("rules belong one level in, under \"policy:\"");
    }
    return document.withKeys(keys);
  }

  /** The files that {@code root} includes, each after those that it includes itself, and once. */
  static List<PolicyPart> includedBy(
      YamlNode root,
      List<Path> above,
      Path folder,
      Map<String, String> environment,
      ConfigFiles files) {
    List<PolicyPart> parts = new ArrayList<>();
    for (YamlNode item : root.get("include").oneOrMore()) {
      Path file = item.path(folder);
      if (file == null) {
        continue;
      }
      if (above.contains(file)) {
        item.problem(file + " includes itself, through this line; remove it");
      } else if (files.paths().size() > MAX_FILES) {
        item.problem("more than " + MAX_FILES + " files are included; join some");
      } else if (!Files.isRegularFile(file)) {
        files.note(file);
        item.problem("there is no file " + file + "; a relative path starts at this file's folder");
      } else if (files.note(file)) {
        YamlNode fragment =
            checkedFragment(
                YamlReader.read(file, environment), "include", "policy", "tools", "results");
        Path own = file.resolveSibling("");
        List<Path> chain = Stream.concat(above.stream(), Stream.of(file)).toList();
        parts.addAll(includedBy(fragment, chain, own, environment, files));
        parts.add(of(fragment, fragment.get("policy").withKeys("default", "rules"), own));
      }
    }
    return parts;
  }

  String file() {
    return policy.file();
  }

  List<YamlNode> rules() {
    return policy.get("rules").items();
  }

  /** Whether it says {@code rules: []}, which a file that was cut short cannot say by accident. */
  boolean saysNoRules() {
    return policy.get("rules").isList() && rules().isEmpty();
  }

  /** Where its packs name files of commands. */
  List<YamlNode> commandFiles() {
    List<YamlNode> named = new ArrayList<>();
    for (YamlNode rule : rules()) {
      String key = KeySpelling.find("files", rule.entries().keySet());
      if (key != null) {
        named.addAll(rule.get(key).oneOrMore());
      }
    }
    return named;
  }

  PolicyPart followedBy(PolicyPart later) {
    return new PolicyPart(
        policy.followedBy(later.policy),
        tools.followedBy(later.tools),
        results.followedBy(later.results),
        later.folder);
  }
}
