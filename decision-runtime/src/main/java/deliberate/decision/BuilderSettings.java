package deliberate.decision;

import deliberate.internal.definition.Definition;
import deliberate.internal.yaml.KeySpelling;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What an application gave its builder. */
record BuilderSettings(
    Map<String, Definition> definitions,
    List<Definition.Rule> hybridRules,
    Map<String, DecisionProvider> providers,
    @Nullable DecisionProvider model,
    List<DecisionProvider> shadows,
    ProviderRouter router,
    Map<String, Capability> capabilities,
    Duration cacheTime,
    Clock clock) {
  static final String NATIVE = "native";

  /** Below the default band for {@code allow}, so that naming the mock runs nothing. */
  private static final double MOCK_CONFIDENCE = 0.8;

  /** A registered provider, or one that is built in. */
  DecisionProvider provider(String name) {
    DecisionProvider found = providers.get(name);
    if (found != null) {
      return found;
    }
    return switch (name) {
      case NATIVE, "heuristic" -> new HeuristicJudge();
      case "mock" ->
          Providers.local(
              name,
              question ->
                  DecisionProvider.Proposal.of(
                      question.choices().get(0),
                      MOCK_CONFIDENCE,
                      "The mock takes the first choice"));
      default -> {
        Set<String> known = new TreeSet<>(providers.keySet());
        known.addAll(List.of(NATIVE, "heuristic", "mock"));
        throw DecisionException.invalid(
            "unknown provider \"" + name + "\"; " + KeySpelling.advice(name, known));
      }
    };
  }
}
