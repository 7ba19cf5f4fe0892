package deliberate.internal.pack;

import deliberate.internal.origin.UntrustedArguments;
import deliberate.internal.tool.ToolNames;
import deliberate.internal.tool.ToolTraits;
import deliberate.internal.yaml.YamlNode;
import java.util.List;

/** An argument that came from a tool's result, and not from the user. */
public final class UntrustedOrigin implements Pack {
  private final ToolNames trusted;
  private final UntrustedArguments search;

  public UntrustedOrigin(PackOptions options) {
    YamlNode names = options.rule().get("trusted");
    trusted = names.isPresent() ? ToolNames.read(names) : new ToolNames(List.of());
    search =
        new UntrustedArguments(
            trusted, options.rule().get("allow").texts(), options.rule().get("strict").flag(false));
  }

  @Override
  public PackFinding inspect(InspectedCall call) {
    if (call.traits().kind() == ToolTraits.Kind.READ) {
      return PackFinding.nothing();
    }
    return call.trace(
        texts -> {
          String found = search.find(call.arguments(), texts);
          return found == null ? PackFinding.nothing() : new PackFinding.Match(found);
        });
  }

  @Override
  public ToolNames toolsNamed() {
    return trusted;
  }

  @Override
  public boolean tracesValues() {
    return true;
  }
}
