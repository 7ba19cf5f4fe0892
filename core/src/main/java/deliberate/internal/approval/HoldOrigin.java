package deliberate.internal.approval;

import deliberate.internal.store.StoredFields;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the process that held a call said of itself, for any other that tells people of the call.
 *
 * @param slackChannel null if that process had none for the call
 */
public record HoldOrigin(Map<String, String> labels, @Nullable String slackChannel) {
  static final HoldOrigin UNKNOWN = new HoldOrigin(Map.of(), null);

  public @Nullable String service() {
    return labels.get("service");
  }

  /** An approval of the first release has neither field. */
  static HoldOrigin parse(StoredFields approval) {
    Map<String, String> labels = new LinkedHashMap<>();
    Map<?, ?> stored = approval.optional("labels", Map.class);
    if (stored != null) {
      stored.forEach((name, value) -> labels.put(String.valueOf(name), String.valueOf(value)));
    }
    return new HoldOrigin(labels, approval.optionalText("slack_channel"));
  }
}
