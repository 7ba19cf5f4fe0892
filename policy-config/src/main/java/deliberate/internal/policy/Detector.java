package deliberate.internal.policy;

import deliberate.internal.config.ToolTraits;
import deliberate.internal.origin.UntrustedArguments;
import deliberate.internal.pack.Finding;
import deliberate.internal.pack.Pack;

/** A pack, as a rule uses it. */
sealed interface Detector {
  Finding find(Facts facts);

  /** A pack that looks at the call alone. */
  record OfCall(Pack pack) implements Detector {
    @Override
    public Finding find(Facts facts) {
      return pack.inspect(facts.inspection());
    }
  }

  /** The pack that looks at where the call's values came from. */
  record OfOrigins(UntrustedArguments pack) implements Detector {
    @Override
    public Finding find(Facts facts) {
      if (facts.traits().kind() == ToolTraits.Kind.READ) {
        return new Finding.Nothing();
      }
      return facts
          .question()
          .texts()
          .ask(
              origins -> {
                String found = pack.find(facts.arguments(), origins);
                return found == null ? new Finding.Nothing() : new Finding.Match(found);
              });
    }
  }
}
