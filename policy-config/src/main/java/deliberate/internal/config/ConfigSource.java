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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a config was read from, kept so that it can be read again and compared.
 *
 * @param root the file itself
 * @param parts where the policy is written, in the order in which their rules are asked
 * @param reloads whether a change to {@code files} is applied
 * @param isFromStore whether the policy is a published version, and not the file's
 * @param pubkey the file of the key that must have signed such a version
 */
public record ConfigSource(
    YamlNode root,
    List<PolicyPart> parts,
    Map<String, String> environment,
    ConfigFiles files,
    boolean reloads,
    boolean isFromStore,
    @Nullable Path pubkey) {

  static ConfigSource read(
      YamlNode root,
      @Nullable Path file,
      Path base,
      Map<String, String> environment,
      ConfigFiles files) {
    YamlNode policy = root.get("policy").withKeys("default", "rules", "source", "pubkey");
    boolean reloads = root.get("reload").flag(false);
    Path pubkey = policy.get("pubkey").path(base);
    if ("store".equals(policy.get("source").keyword(List.of("file", "store")))) {
      Stream.of(
              policy.get("default"),
              policy.get("rules"),
              root.get("tools"),
              root.get("results"),
              root.get("include"))
          .filter(YamlNode::isPresent)
          .forEach(
              unused ->
                  unused.problem(
                      unused.name()
                          + " would not be used, since policy.source is store; move it to the file"
                          + " that you publish"));
      var parts = List.of(PublishedText.refusingEveryCall());
      return new ConfigSource(root, parts, environment, files, reloads, true, pubkey);
    }
    if (pubkey != null) {
      policy.get("pubkey").problem("\"pubkey\" checks published versions; add source: store");
    }
    List<Path> above = file == null ? List.of() : List.of(file);
    List<PolicyPart> parts = PolicyPart.includedBy(root, above, base, environment, files);
    parts.add(PolicyPart.of(root, policy, file == null ? Path.of("") : base));
    for (PolicyPart part : parts) {
      for (YamlNode named : part.commandFiles()) {
        Optional.ofNullable(named.path(part.folder())).ifPresent(files::note);
      }
    }
    return new ConfigSource(root, parts, environment, files, reloads, false, null);
  }

  /** The same settings, with the policy that a later reading found. */
  ConfigSource withPolicyOf(ConfigSource later) {
    return isFromStore || later.isFromStore
        ? this
        : new ConfigSource(root, later.parts, environment, later.files, reloads, false, null);
  }

  ConfigSource withPublished(String name, String text) {
    var published = List.of(PublishedText.read(name, text));
    return new ConfigSource(root, published, environment, files, reloads, isFromStore, pubkey);
  }

  /** All the parts as one. */
  PolicyPart joined() {
    return parts.stream().reduce(PolicyPart::followedBy).orElseThrow();
  }

  Policy compile(Path dir, Map<String, String> labels, ToolsConfig tools, McpConfig mcp) {
    List<Path> ownFiles = new ArrayList<>(files.paths());
    ownFiles.add(dir);
    Optional.ofNullable(pubkey).ifPresent(ownFiles::add);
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
