package deliberate.internal.decision.text;

import deliberate.decision.Lab;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a comparison shows, in a few words. Only a provider's own, founded answer counts. */
public final class ComparisonVerdict {
  private ComparisonVerdict() {}

  public static String of(Lab.Comparison comparison) {
    if (comparison.agree()) {
      return "They agree";
    }
    Set<String> choices = new HashSet<>();
    for (Lab.Row row : comparison.results()) {
      if (row.result() != null && row.doubt() == null) {
        choices.add(row.result().decision());
      }
    }
    if (choices.size() > 1) {
      return "They do not agree";
    }
    List<String> silent =
        comparison.results().stream()
            .filter(row -> row.result() == null || row.doubt() != null)
            .map(Lab.Row::provider)
            .toList();
    return "They cannot be compared: "
        + (silent.isEmpty()
            ? "only one provider was named"
            : String.join(" and ", silent) + " gave no answer that counts");
  }
}
