package deliberate.internal.policy;

import deliberate.internal.origin.UntrustedArguments;
import deliberate.internal.pack.Pack;
import deliberate.internal.pack.PackFinding;
import deliberate.internal.tool.ToolTraits;

/** A pack, as a rule uses it. */
sealed interface PackMatcher {
  PackFinding find(ConditionInputs facts);

  /** A pack that looks at the call alone. */
  record OfCall(Pack pack) implements PackMatcher {
    @Override
    public PackFinding find(ConditionInputs facts) {
      return pack.inspect(facts.inspection());
    }
  }

  /** The pack that looks at where the call's values came from. */
  record OfOrigins(UntrustedArguments pack) implements PackMatcher {
    @Override
    public PackFinding find(ConditionInputs facts) {
      if (facts.traits().kind() == ToolTraits.Kind.READ) {
        return new PackFinding.Nothing();
      }
      return facts
          .question()
          .texts()
          .ask(
              origins -> {
                String found = pack.find(facts.arguments(), origins);
                return found == null ? new PackFinding.Nothing() : new PackFinding.Match(found);
              });
    }
  }
}
