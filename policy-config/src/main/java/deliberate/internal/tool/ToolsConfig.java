package deliberate.internal.tool;

import deliberate.internal.shell.Dialect;
import deliberate.internal.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code tools:} section. */
public record ToolsConfig(List<Entry> entries) {
  /** One key of the section. */
  public record Entry(ToolNames names, ToolTraits traits) {}

  /** The traits of the first entry that names the tool. */
  public ToolTraits of(String tool) {
    return listed(tool, ToolTraits.DEFAULT);
  }

  private ToolTraits listed(String tool, ToolTraits otherwise) {
    for (Entry entry : entries) {
      if (entry.names().matches(tool)) {
        return entry.traits();
      }
    }
    return otherwise;
  }

  /** The same, made stricter by an entry for the tool's name on its server. */
  public ToolTraits of(String tool, @Nullable String serverName) {
    return of(tool, serverName, ToolTraits.DEFAULT);
  }

  /** The same, with other traits for a tool that no entry names. */
  public ToolTraits of(String tool, @Nullable String serverName, ToolTraits unlisted) {
    ToolTraits seen = listed(tool, unlisted);
    if (serverName == null) {
      return seen;
    }
    for (Entry entry : entries) {
      if (entry.names().singlesOut(serverName)) {
        return seen.and(entry.traits());
      }
    }
    return seen;
  }

  /** Exact names come first, so that a pattern above one cannot take its place. */
  public static ToolsConfig read(YamlNode section) {
    List<Entry> exact = new ArrayList<>();
    List<Entry> patterns = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Map.Entry<String, YamlNode> entry : section.entries().entrySet()) {
      YamlNode tool =
          entry
              .getValue()
              .withKeys("kind", "irreversible", "returns", "sends", "shell", "parameters");
      ToolTraits traits =
          new ToolTraits(
              tool.get("kind").keyword(ToolTraits.Kind.WRITE),
              tool.get("irreversible").flag(false),
              labels(tool.get("returns")),
              tool.get("sends").flag(false),
              tool.get("shell").keyword(Dialect.AUTO),
              Parameters.of(tool.get("parameters").texts()));
      for (String name : ToolNames.read(tool, entry.getKey()).patterns()) {
        if (!seen.add(name)) {
          tool.problem("the tool " + YamlNode.quote(name) + " is listed twice; keep one");
        }
        (name.contains("*") ? patterns : exact)
            .add(new Entry(new ToolNames(List.of(name)), traits));
      }
    }
    exact.addAll(patterns);
    return new ToolsConfig(List.copyOf(exact));
  }

  private static Set<ToolTraits.Label> labels(YamlNode returns) {
    returns.refuseEmpty("write private, untrusted or [private, untrusted]");
    Set<ToolTraits.Label> labels = new HashSet<>();
    for (YamlNode label : returns.oneOrMore()) {
      labels.add(label.keyword(ToolTraits.Label.PRIVATE));
    }
    return Set.copyOf(labels);
  }
}
