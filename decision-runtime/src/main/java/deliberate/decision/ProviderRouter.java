package deliberate.decision;

import deliberate.decision.DecisionProvider.Question;
import java.util.Comparator;
import java.util.List;

/** Picks the provider of a request that names none. */
@FunctionalInterface
public interface ProviderRouter {
  /** Returns a provider's name. The question's risk has its floors applied. */
  String route(Question question);

  /** What a provider costs, least first. */
  enum Tier {
    ECONOMY,
    BALANCED,
    PREMIUM
  }

  /** A provider, and the least risk that is worth its cost. */
  record Option(String provider, Tier tier, Risk leastRisk) {}

  /**
   * Of the options whose least risk is reached, takes the one nearest to the risk's tier: economy
   * for low, balanced for medium, else premium. A draw goes to the cheaper; with no option, to
   * {@code native}.
   */
  static ProviderRouter costAware(List<Option> options) {
    List<Option> all = List.copyOf(options);
    return question -> {
      Tier wanted =
          switch (question.risk()) {
            case LOW -> Tier.ECONOMY;
            case MEDIUM -> Tier.BALANCED;
            case HIGH, CRITICAL -> Tier.PREMIUM;
          };
      return all.stream()
          .filter(option -> option.leastRisk().compareTo(question.risk()) <= 0)
          .min(
              Comparator.<Option>comparingInt(option -> Math.abs(option.tier().compareTo(wanted)))
                  .thenComparing(Option::tier))
          .map(Option::provider)
          .orElse("native");
    };
  }
}
