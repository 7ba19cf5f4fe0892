package deliberate.internal.text;

import deliberate.internal.journal.format.Timestamps;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object that is built field by field, and written in that order. */
public final class JsonFields extends LinkedHashMap<String, @Nullable Object> {
  public JsonFields with(String name, @Nullable Object value) {
    put(name, value instanceof Instant time ? Timestamps.format(time) : value);
    return this;
  }

  /** Leaves the field out if the value is null. */
  public JsonFields withOptional(String name, @Nullable Object value) {
    return value == null ? this : with(name, value);
  }

  public JsonFields withAll(Map<String, @Nullable Object> fields) {
    putAll(fields);
    return this;
  }
}
