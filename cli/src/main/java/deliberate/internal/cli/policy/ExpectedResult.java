package deliberate.internal.cli.policy;

import deliberate.internal.policy.DescribedResult;
import deliberate.internal.yaml.YamlNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks what a test case says of its {@code result}. */
final class ExpectedResult {
  private ExpectedResult() {}

  /** How the result differs from what the case expects; null if it does not. */
  static @Nullable String difference(YamlNode test, @Nullable DescribedResult got) {
    YamlNode masked = test.get("masked");
    String withheldBy = test.get("withheld_by").text();
    boolean expects = masked.isPresent() || withheldBy != null;
    if (expects && !test.get("result").isPresent()) {
      test.problem("this case has nothing to mask or withhold; give the tool's \"result\"");
    }
    if (got == null) {
      return expects ? "expected a result, but the call is denied" : null;
    }
    if (!Objects.equals(withheldBy, got.withheldBy())) {
      return "expected the result "
          + (withheldBy == null ? "to pass" : "to be withheld by " + withheldBy)
          + ", got: "
          + got.shown();
    }
    Object expected = masked.isMapping() ? counts(masked) : kinds(masked.texts());
    Object actual = masked.isMapping() ? got.masked() : got.masked().keySet();
    return !masked.isPresent() || expected.equals(actual)
        ? null
        : "expected masked " + expected + ", got " + actual + ": " + got.shown();
  }

  private static Map<String, Long> counts(YamlNode masked) {
    Map<String, Long> counts = new TreeMap<>();
    masked
        .entries()
        .forEach(
            (kind, count) -> {
              if (!count.text("").matches("\\d{1,9}")) {
                count.problem("say how many different values are masked, such as " + kind + ": 1");
              } else if (Long.parseLong(count.text("")) > 0) {
                counts.put(kind.toLowerCase(Locale.ROOT), Long.valueOf(count.text("")));
              }
            });
    return counts;
  }

  private static Set<String> kinds(List<String> words) {
    return new TreeSet<>(words.stream().map(word -> word.toLowerCase(Locale.ROOT)).toList());
  }
}
