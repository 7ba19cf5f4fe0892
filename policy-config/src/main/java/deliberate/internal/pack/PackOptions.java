package deliberate.internal.pack;

import deliberate.internal.yaml.YamlNode;
import java.nio.file.Path;
import java.util.List;

/**
 * What a pack is made from.
 *
 * @param rule the rule that names it, from which it reads its own options
 * @param wrappers more programs that run their arguments as a command
 * @param ownFiles the config file and the record's folder
 */
public record PackOptions(YamlNode rule, List<String> wrappers, List<Path> ownFiles) {
  public PackOptions(YamlNode rule, List<Path> ownFiles) {
    this(rule, rule.get("wrappers").texts(), ownFiles);
  }
}
