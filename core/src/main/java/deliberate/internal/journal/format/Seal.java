package deliberate.internal.journal.format;

import deliberate.api.Outcome;
import deliberate.internal.json.JsonLine;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.redaction.Redaction;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * The last line of a file.
 *
 * @param task already redacted
 * @param provenance the JSON fields that every line of the file has
 * @param hooked framework versions by name
 */
public record Seal(
    String task, String provenance, long forks, boolean recovered, Map<String, String> hooked) {
  public static final String TYPE = "run_end";

  /** The line without its place in the chain or its closing brace. */
  public JsonLine line(String id, String runId, Instant at, Outcome outcome, Redaction redaction) {
    JsonWriter json =
        new JsonWriter(RedactedFork.opening(id, runId))
            .field("timestamp", Timestamps.format(at))
            .field("task", task)
            .field("decision_type", TYPE)
            .field("reasoning", "")
            .field("chosen", Map.of("action", "end run"))
            .field("alternatives", List.of());
    RedactedFork.outcome(json.line(), outcome, redaction);
    json.field("commit", outcome.commit())
        .fields(provenance)
        .begin("seal")
        .field("forks", forks)
        .field("recovered", recovered ? true : null);
    if (!hooked.isEmpty()) {
      json.beginArray("hooked");
      for (Map.Entry<String, String> framework : hooked.entrySet()) {
        json.begin().field("name", framework.getKey()).field("version", framework.getValue()).end();
      }
      json.endArray();
    }
    return json.end().line();
  }
}
