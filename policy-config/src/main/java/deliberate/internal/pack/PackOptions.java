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
 * @param base the folder in which a relative file name starts
 */
public record PackOptions(YamlNode rule, List<String> wrappers, List<Path> ownFiles, Path base) {
  public PackOptions(YamlNode rule, List<Path> ownFiles) {
    this(rule, ownFiles, Path.of(""));
  }

  public PackOptions(YamlNode rule, List<Path> ownFiles, Path base) {
    this(rule, rule.get("wrappers").texts(), ownFiles, base);
  }
}
