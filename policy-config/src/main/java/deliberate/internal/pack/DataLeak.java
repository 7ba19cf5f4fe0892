package deliberate.internal.pack;

import deliberate.internal.origin.AllowedValues;
import deliberate.internal.origin.ConversationTexts;
import deliberate.internal.origin.LeakSearch;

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
    return call.trace(texts -> PackFinding.of(search(call, texts).find(allowed, strict)));
  }

  static LeakSearch search(InspectedCall call, ConversationTexts texts) {
    return new LeakSearch(call.tool(), call.arguments(), call.placeholders(), texts, call.tools());
  }

  @Override
  public boolean tracesValues() {
    return true;
  }
}
