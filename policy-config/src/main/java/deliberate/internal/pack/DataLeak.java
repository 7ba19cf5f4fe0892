package deliberate.internal.pack;

import deliberate.internal.origin.AllowedValues;
import deliberate.internal.origin.ConversationTexts;
import deliberate.internal.origin.LeakSearch;
import deliberate.internal.tool.Parameters;

/** A call that sends away something that a tool returned. */
public final class DataLeak implements Pack {
  private final AllowedValues allowed;
  private final boolean strict;

  public DataLeak(PackOptions options) {
    allowed = new AllowedValues(options.rule().get("allow").texts());
    strict = options.rule().get("strict").flag(false);
  }

  @Override
  public PackFinding inspect(InspectedCall call) {
    if (!call.traits().sends()) {
      return PackFinding.nothing();
    }
    Parameters declared = call.traits().parameters().or(call.declared());
    return call.trace(
        texts -> {
          String found = search(call, texts).find(allowed, strict);
          // A tool may use an argument that it does not declare, or ignore it: both must be safe.
          if (found == null && call.arguments().keySet().stream().anyMatch(declared::exclude)) {
            found = search(call, declared, texts).find(allowed, strict);
          }
          return PackFinding.of(found);
        });
  }

  static LeakSearch search(InspectedCall call, ConversationTexts texts) {
    return search(call, Parameters.UNKNOWN, texts);
  }

  private static LeakSearch search(
      InspectedCall call, Parameters declared, ConversationTexts texts) {
    return new LeakSearch(
        call.tool(), call.arguments(), declared, call.placeholders(), texts, call.tools());
  }

  @Override
  public boolean tracesValues() {
    return true;
  }
}
