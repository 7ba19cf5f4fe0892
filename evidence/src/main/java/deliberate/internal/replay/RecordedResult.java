package deliberate.internal.replay;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a fork says was masked in its result, or which entry withheld it. */
public record RecordedResult(Map<String, Object> masked, @Nullable String withheldBy) {
  private static final RecordedResult NOTHING = new RecordedResult(Map.of(), null);

  public static RecordedResult enforced(ParsedRecord fork) {
    return fork.is(RecordField.RESULT_ENFORCED, false) ? NOTHING : top(fork);
  }

  /** What entries that only observe would have done. */
  public static RecordedResult observed(ParsedRecord fork) {
    if (fork.is(RecordField.RESULT_ENFORCED, false)) {
      return top(fork);
    }
    Object observed = json(fork.text(RecordField.RESULT_OBSERVED));
    return of(Json.at(observed, "masked"), Json.at(observed, "withheld_by"));
  }

  /** Both in a sentence; null if no entry matched. */
  static @Nullable String describe(ParsedRecord fork) {
    RecordedResult done = enforced(fork);
    RecordedResult observed = observed(fork);
    if (observed.isEmpty()) {
      return done.isEmpty() ? null : "Result " + done.words();
    }
    return "Result "
        + (done.isEmpty() ? "passed" : done.words())
        + "; in observe mode, it would have been "
        + observed.words();
  }

  public boolean isEmpty() {
    return masked.isEmpty() && withheldBy == null;
  }

  private String words() {
    return withheldBy != null
        ? "withheld by rule " + withheldBy
        : masked.entrySet().stream()
            .map(kind -> kind.getValue() + " " + kind.getKey())
            .collect(Collectors.joining(", ", "masked (", ")"));
  }

  private static RecordedResult top(ParsedRecord fork) {
    return of(json(fork.text(RecordField.MASKED)), fork.text(RecordField.WITHHELD_BY));
  }

  private static RecordedResult of(@Nullable Object masked, @Nullable Object withheldBy) {
    Map<String, Object> counts = new TreeMap<>();
    if (masked instanceof Map<?, ?> kinds) {
      kinds.forEach((kind, count) -> counts.put(String.valueOf(kind), String.valueOf(count)));
    }
    return new RecordedResult(counts, withheldBy instanceof String entry ? entry : null);
  }

  private static @Nullable Object json(@Nullable String text) {
    try {
      return text == null ? null : Json.parse(text);
    } catch (JsonException notOurs) {
      return null;
    }
  }
}
