package deliberate.internal.halt;

import deliberate.internal.halt.HaltSwitch.Halt;
import deliberate.internal.json.Json;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoredFields;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A halt of some calls only. These have a document of their own, since the first release takes any
 * value of the switch for a halt of every call.
 */
public record NarrowHalt(HaltScope scope, Halt halt) {
  static final String KEY = "switch/narrow";

  /** For the operator: what is refused, and how to end that. */
  public String describe() {
    return "%s are refused: halted by %s; `%s` ends that"
        .formatted(scope.calls(), halt.by(), scope.unhaltCommand());
  }

  /** A list that is there but cannot be understood stops every call. */
  static List<NarrowHalt> parseAll(@Nullable String stored) {
    try {
      return stored == null
          ? List.of()
          : StoredFields.parse(KEY, stored).objects("halts").stream()
              .map(NarrowHalt::parse)
              .toList();
    } catch (StoreException e) {
      return List.of(
          new NarrowHalt(HaltScope.ALL, new Halt("unknown", Instant.EPOCH, e.getMessage())));
    }
  }

  /** Null for none. */
  static @Nullable String toJson(List<NarrowHalt> halts) {
    return halts.isEmpty()
        ? null
        : StoredFields.document("halts", halts.stream().map(NarrowHalt::json).toList());
  }

  private Map<String, Object> json() {
    Map<String, Object> json = scope.json();
    json.putAll(
        Json.object("by", halt.by(), "at", halt.at().toEpochMilli(), "reason", halt.reason()));
    return json;
  }

  private static NarrowHalt parse(StoredFields fields) {
    return new NarrowHalt(
        new HaltScope(
            fields.optionalText("service"),
            fields.optionalText("tool"),
            fields.optionalText("principal")),
        new Halt(fields.text("by"), fields.time("at"), fields.optionalText("reason")));
  }
}
