package deliberate.internal.config;

import deliberate.internal.policy.Policy;
import deliberate.internal.policy.PolicyReader;
import deliberate.internal.tool.ToolsConfig;
import deliberate.internal.yaml.YamlNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a config was read from, kept so that it can be read again and compared.
 *
 * @param root the file itself
 * @param parts where the policy is written, in the order in which their rules are asked
 * @param reloads whether a change to {@code files} is applied
 */
public record ConfigSource(
    YamlNode root,
    List<PolicyPart> parts,
    Map<String, String> environment,
    ConfigFiles files,
    boolean reloads) {

  static ConfigSource read(
      YamlNode root,
      @Nullable Path file,
      Path base,
      Map<String, String> environment,
      ConfigFiles files) {
    YamlNode policy = root.get("policy").withKeys("default", "rules");
    List<Path> above = file == null ? List.of() : List.of(file);
    List<PolicyPart> parts = PolicyPart.includedBy(root, above, base, environment, files);
    parts.add(PolicyPart.of(root, policy, file == null ? Path.of("") : base));
    for (PolicyPart part : parts) {
      for (YamlNode named : part.commandFiles()) {
        Optional.ofNullable(named.path(part.folder())).ifPresent(files::note);
      }
    }
    return new ConfigSource(root, parts, environment, files, root.get("reload").flag(false));
  }

  /** The same settings, with the policy that a later reading found. */
  ConfigSource withPolicyOf(ConfigSource later) {
    return new ConfigSource(root, later.parts, environment, later.files, reloads);
  }

  /** All the parts as one. */
  PolicyPart joined() {
    return parts.stream().reduce(PolicyPart::followedBy).orElseThrow();
  }

  Policy compile(Path dir, Map<String, String> labels, ToolsConfig tools, McpConfig mcp) {
    List<Path> ownFiles = new ArrayList<>(files.paths());
    ownFiles.add(dir);
    PolicyPart all = joined();
    return new PolicyReader(ownFiles, this::folderOf, labels, tools, mcp.trustAnnotations())
        .read(all.policy(), all.tools(), all.results());
  }

  private Path folderOf(YamlNode rule) {
    return parts.stream()
        .filter(part -> part.file().equals(rule.file()))
        .findFirst()
        .orElseThrow()
        .folder();
  }

  /** The environment's variables that the policy reads, by name. */
  public List<PolicyVariable> variables() {
    PolicyPart all = joined();
    return PolicyVariable.in(List.of(all.policy(), all.tools(), all.results()), environment);
  }

  void throwIfProblems() {
    root.throwIfProblems();
    parts.forEach(part -> part.policy().throwIfProblems());
  }

  /** Leaves the environment out. */
  @Override
  public String toString() {
    return "ConfigSource" + files.paths();
  }
}
