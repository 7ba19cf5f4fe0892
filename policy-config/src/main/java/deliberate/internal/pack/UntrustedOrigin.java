package deliberate.internal.pack;

import deliberate.internal.origin.AllowedValues;
import deliberate.internal.origin.ArgumentValue;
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
            trusted,
            new AllowedValues(options.rule().get("allow").texts()),
            options.rule().get("strict").flag(false));
  }

  @Override
  public PackFinding inspect(InspectedCall call) {
    ToolTraits traits = call.traits();
    boolean reads = traits.kind() == ToolTraits.Kind.READ;
    if (reads && !traits.sends()) {
      return PackFinding.nothing();
    }
    List<ArgumentValue> arguments = ArgumentValue.in(call.arguments());
    if (reads) {
      return call.trace(texts -> PackFinding.of(search.inFetch(arguments, texts, call.tools())));
    }
    return call.trace(
        texts -> {
          String found = search.inChange(arguments, texts, call.tools());
          return PackFinding.of(
              found == null && deletes(call)
                  ? search.inDeletion(NameWords.of(call.tool()), arguments, texts)
                  : found);
        });
  }

  private static boolean deletes(InspectedCall call) {
    return call.traits().kind() == ToolTraits.Kind.DESTRUCTIVE
        || NameWords.any(NameWords.of(call.tool()), CloudGrammar.DESTROYS);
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
