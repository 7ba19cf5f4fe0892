package deliberate.decision;

import deliberate.decision.DecisionProvider.Question;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Picks the provider of a request that names none. */
@FunctionalInterface
public interface ProviderRouter {
  /** Returns a provider's name. The question's risk has its floors applied. */
  String route(Question question);

  /** A router that goes by cost. It has no options yet. */
  static CostAware costAware() {
    return new CostAware(List.of());
  }

  /** What a provider costs, least first. */
  enum Tier {
    ECONOMY,
    BALANCED,
    PREMIUM
  }

  /**
   * Of the options whose least risk is reached, takes the one nearest to the risk's tier: economy
   * for low, balanced for medium, else premium. A draw goes to the cheaper; with no option, to
   * {@code native}. Immutable.
   */
  final class CostAware implements ProviderRouter {
    private record Option(String provider, Tier tier, Risk leastRisk) {}

    private final List<Option> options;

    private CostAware(List<Option> options) {
      this.options = options;
    }

    /** Adds a provider, and the least risk that is worth its cost. */
    public CostAware with(String provider, Tier tier, Risk leastRisk) {
      Option added = new Option(provider, tier, leastRisk);
      return new CostAware(Stream.concat(options.stream(), Stream.of(added)).toList());
    }

    @Override
    public String route(Question question) {
      Tier wanted =
          switch (question.risk()) {
            case LOW -> Tier.ECONOMY;
            case MEDIUM -> Tier.BALANCED;
            case HIGH, CRITICAL -> Tier.PREMIUM;
          };
      return options.stream()
          .filter(option -> option.leastRisk().compareTo(question.risk()) <= 0)
          .min(
              Comparator.<Option>comparingInt(option -> Math.abs(option.tier().compareTo(wanted)))
                  .thenComparing(Option::tier))
          .map(Option::provider)
          .orElse(BuilderSettings.NATIVE);
    }
  }
}
