package deliberate.internal.index;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** What the filters and the chart know of a fork, apart from its time and user. Names are cut. */
public record CallGroup(CallStatus result, String status, String tool, List<String> rules) {
  private static final int MAX_NAME = 128;
  private static final int MAX_RULES = 16;

  static CallGroup of(ParsedRecord fork) {
    Set<String> rules = new LinkedHashSet<>();
    rules.add(fork.text(RecordField.RULE, ""));
    rules.addAll(fork.texts(RecordField.VIOLATIONS));
    fork.items(RecordField.OBSERVED)
        .forEach(rule -> rules.add(rule.text(RecordField.OBSERVED_RULE, "")));
    rules.remove("");
    return new CallGroup(
        CallStatus.of(fork),
        name(fork.status()),
        name(fork.text(RecordField.TOOL, "")),
        rules.stream().limit(MAX_RULES).map(CallGroup::name).toList());
  }

  static CallGroup parse(String json) {
    try {
      List<String> parts =
          ((List<?>) Objects.requireNonNull(Json.parse(json)))
              .stream().map(String::valueOf).toList();
      return new CallGroup(
          CallStatus.valueOf(parts.get(0)),
          parts.get(1),
          parts.get(2),
          parts.subList(3, parts.size()));
    } catch (JsonException e) {
      throw new IllegalStateException("the index is damaged; delete it", e);
    }
  }

  String json() {
    return Json.write(
        Stream.concat(Stream.of(result.name(), status, tool), rules.stream()).toList());
  }

  static String name(String text) {
    return text.substring(0, Math.min(text.length(), MAX_NAME));
  }
}
