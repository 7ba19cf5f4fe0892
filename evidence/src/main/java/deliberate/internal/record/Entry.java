package deliberate.internal.record;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line's fields, or those of one item of a list in it. A field of the wrong type is absent. */
public final class Entry {
  private final @Nullable Object[] values;

  Entry(@Nullable Object[] values) {
    this.values = values;
  }

  public boolean has(Field field) {
    return values[field.slot()] != null;
  }

  /** A string's text, or the JSON of a free-form value that is no string. */
  public @Nullable String text(Field field) {
    return values[field.slot()] instanceof String text ? text : null;
  }

  public String text(Field field, String fallback) {
    return values[field.slot()] instanceof String text ? text : fallback;
  }

  public boolean is(Field field, String text) {
    return text.equals(values[field.slot()]);
  }

  /** Whether the flag is present and has this value. */
  public boolean is(Field field, boolean flag) {
    return values[field.slot()] instanceof Boolean value && value == flag;
  }

  public @Nullable Number number(Field field) {
    return values[field.slot()] instanceof Number number ? number : null;
  }

  @SuppressWarnings("unchecked")
  public List<String> texts(Field field) {
    return values[field.slot()] instanceof List<?> list ? (List<String>) list : List.of();
  }

  @SuppressWarnings("unchecked")
  public List<Entry> items(Field field) {
    return values[field.slot()] instanceof List<?> list ? (List<Entry>) list : List.of();
  }

  public @Nullable Instant time() {
    return values[Field.TIMESTAMP.slot()] instanceof Instant time ? time : null;
  }

  public String action() {
    return text(Field.ACTION, text(Field.TOOL, "(no action)"));
  }

  public String status() {
    return text(Field.STATUS, "unknown");
  }

  public boolean isBlocked() {
    return is(Field.STATUS, "blocked");
  }

  public boolean isSeal() {
    return is(Field.TYPE, "run_end");
  }

  /** A decision, and so neither the seal nor an event such as an answer or a halt. */
  public boolean isFork() {
    return !isSeal() && !has(Field.ACTOR);
  }

  /** Whether a rule would have stopped this call, had it been enforced. */
  public boolean wouldHaveStopped() {
    for (Entry observed : items(Field.OBSERVED)) {
      if (!observed.is(Field.OBSERVED_EFFECT, "allow")) {
        return !isBlocked();
      }
    }
    return is(Field.ENFORCED, false) && has(Field.EFFECT) && !is(Field.EFFECT, "allow");
  }
}
