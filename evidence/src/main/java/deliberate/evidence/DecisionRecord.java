package deliberate.evidence;

import deliberate.api.Alternative;
import deliberate.api.Outcome;
import deliberate.internal.check.CaptureWeakness;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One line of a run. {@link #json} has the fields that have no method here. Immutable. */
public final class DecisionRecord {
  private final ParsedRecord entry;
  private final String json;

  DecisionRecord(ParsedRecord entry, String json) {
    this.entry = entry;
    this.json = json;
  }

  public String decisionId() {
    return entry.text(RecordField.DECISION_ID, "");
  }

  public String runId() {
    return entry.text(RecordField.RUN_ID, "");
  }

  /** The {@code decision_type}, such as {@code deliberated}, or null. */
  public @Nullable String type() {
    return entry.text(RecordField.TYPE);
  }

  public Instant timestamp() {
    return Objects.requireNonNull(entry.time());
  }

  /** Whether this is a decision, and not the seal or an event such as an approval's answer. */
  public boolean isFork() {
    return entry.isFork();
  }

  public String action() {
    return entry.action();
  }

  public @Nullable String tool() {
    return entry.text(RecordField.TOOL);
  }

  /** The arguments as JSON, or their raw text if they were not JSON. */
  public @Nullable String arguments() {
    return entry.text(RecordField.ARGUMENTS);
  }

  /** The model's or the application's own words, or an empty string. */
  public String reasoning() {
    return entry.text(RecordField.REASONING, "");
  }

  public List<Alternative> alternatives() {
    return entry.items(RecordField.ALTERNATIVES).stream()
        .map(
            item ->
                new Alternative(
                    item.text(RecordField.ALTERNATIVE_ACTION, ""),
                    item.text(RecordField.ALTERNATIVE_REASON),
                    (Double) item.number(RecordField.ALTERNATIVE_CONFIDENCE)))
        .toList();
  }

  public Outcome outcome() {
    return new Outcome(
        Outcome.Status.valueOf(entry.status().toUpperCase(Locale.ROOT)),
        entry.text(RecordField.SUMMARY),
        entry.text(RecordField.COMMIT));
  }

  /** The id of the rule that decided, or null. */
  public @Nullable String rule() {
    return entry.text(RecordField.RULE);
  }

  /** The ways in which a fork's capture is weak, named as in {@link RunCheck#captureHealth}. */
  public List<String> weaknesses() {
    return Stream.of(CaptureWeakness.values())
        .filter(weakness -> isFork() && weakness.marks(entry))
        .map(CaptureWeakness::key)
        .toList();
  }

  /** The whole line. */
  public String json() {
    return json;
  }

  @Override
  public String toString() {
    return json;
  }
}
