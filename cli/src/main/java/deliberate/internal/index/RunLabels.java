package deliberate.internal.index;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import java.util.List;

/** A line's labels. */
public final class RunLabels {
  private RunLabels() {}

  /** Each as {@code name=value}. */
  public static List<String> of(ParsedRecord line) {
    String json = line.text(RecordField.LABELS);
    try {
      return json == null
          ? List.of()
          : Json.parseObject(json).entrySet().stream()
              .map(label -> label.getKey() + "=" + label.getValue())
              .toList();
    } catch (JsonException notAnObject) {
      return List.of();
    }
  }
}
