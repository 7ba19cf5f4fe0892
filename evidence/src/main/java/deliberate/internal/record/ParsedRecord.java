package deliberate.internal.record;

import deliberate.internal.text.CallName;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line's fields, or those of one item of a list in it. A field of the wrong type is absent. */
public final class ParsedRecord {
  private final @Nullable Object[] values;

  ParsedRecord(@Nullable Object[] values) {
    this.values = values;
  }

  public boolean has(RecordField field) {
    return values[field.slot()] != null;
  }

  /** A string's text, or the JSON of a free-form value that is no string. */
  public @Nullable String text(RecordField field) {
    return values[field.slot()] instanceof String text ? text : null;
  }

  public String text(RecordField field, String fallback) {
    return values[field.slot()] instanceof String text ? text : fallback;
  }

  public boolean is(RecordField field, String text) {
    return text.equals(values[field.slot()]);
  }

  /** Whether the flag is present and has this value. */
  public boolean is(RecordField field, boolean flag) {
    return values[field.slot()] instanceof Boolean value && value == flag;
  }

  public @Nullable Number number(RecordField field) {
    return values[field.slot()] instanceof Number number ? number : null;
  }

  @SuppressWarnings("unchecked")
  public List<String> texts(RecordField field) {
    return values[field.slot()] instanceof List<?> list ? (List<String>) list : List.of();
  }

  @SuppressWarnings("unchecked")
  public List<ParsedRecord> items(RecordField field) {
    return values[field.slot()] instanceof List<?> list ? (List<ParsedRecord>) list : List.of();
  }

  public @Nullable Instant time() {
    return values[RecordField.TIMESTAMP.slot()] instanceof Instant time ? time : null;
  }

  public String action() {
    return text(RecordField.ACTION, text(RecordField.TOOL, "(no action)"));
  }

  /** The tool and what it was given. Only a fork with no arguments is named by its action. */
  public String call() {
    String tool = text(RecordField.TOOL);
    String arguments = text(RecordField.ARGUMENTS);
    if (tool == null) {
      return action();
    }
    if (arguments != null) {
      return CallName.of(tool, arguments);
    }
    return isActionACall(tool) ? action() : tool + ": " + action();
  }

  /** The model's or the application's own words for the call, if {@link #call} lacks them. */
  public @Nullable String description() {
    String tool = text(RecordField.TOOL);
    return tool == null
            || !has(RecordField.ARGUMENTS)
            || has(RecordField.DECISION)
            || isActionACall(tool)
        ? null
        : action();
  }

  private boolean isActionACall(String tool) {
    return action().startsWith(tool + "(") || action().equals(tool);
  }

  /** Whether it belongs to a bounded decision that was left to a person. */
  public boolean isOfReviewedDecision() {
    return is(RecordField.DECISION_OUTCOME, "review")
        || is(RecordField.DECISION_OUTCOME, "escalate");
  }

  public String status() {
    return text(RecordField.STATUS, "unknown");
  }

  public boolean isBlocked() {
    return is(RecordField.STATUS, "blocked");
  }

  public boolean isSeal() {
    return is(RecordField.TYPE, "run_end");
  }

  /** A decision, and so neither the seal nor an event such as an answer or a halt. */
  public boolean isFork() {
    return !isSeal() && !has(RecordField.ACTOR);
  }

  /** Whether a rule would have stopped this call, had it been enforced. */
  public boolean wouldHaveStopped() {
    for (ParsedRecord observed : items(RecordField.OBSERVED)) {
      if (!observed.is(RecordField.OBSERVED_EFFECT, "allow")) {
        return !isBlocked();
      }
    }
    return is(RecordField.ENFORCED, false)
        && has(RecordField.EFFECT)
        && !is(RecordField.EFFECT, "allow");
  }
}
