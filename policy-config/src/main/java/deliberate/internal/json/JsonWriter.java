package deliberate.internal.json;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds one line of compact JSON. A field whose value is null is left out. */
public final class JsonWriter {
  private final JsonLine out;
  private boolean afterValue;

  public JsonWriter() {
    out = new JsonLine(64);
  }

  /** Adds fields to an object that is open, and has some already: each gets a comma before it. */
  public JsonWriter(JsonLine open) {
    out = open;
    afterValue = true;
  }

  public JsonWriter begin() {
    return open('{');
  }

  public JsonWriter begin(String name) {
    return name(name).begin();
  }

  public JsonWriter end() {
    return close('}');
  }

  public JsonWriter beginArray(String name) {
    return name(name).open('[');
  }

  public JsonWriter endArray() {
    return close(']');
  }

  public JsonWriter field(String name, @Nullable Object value) {
    return value == null ? this : name(name).value(value);
  }

  /** Adds fields that another writer has already written. */
  public JsonWriter fields(String json) {
    if (!json.isEmpty()) {
      separate().add(json);
    }
    return this;
  }

  /** Writes a value of the kinds that {@link Json} lists, or any other finite {@code Number}. */
  public JsonWriter value(@Nullable Object value) {
    write(value, separate());
    return this;
  }

  /** Adds one such value to a line, and nothing around it. */
  public static JsonLine write(@Nullable Object value, JsonLine out) {
    if (value instanceof String text) {
      return out.quote(text);
    }
    if (value == null || value instanceof Long || value instanceof Boolean || isFinite(value)) {
      return out.ascii(String.valueOf(value));
    }
    if (value instanceof Map<?, ?> object) {
      int empty = out.add('{').size();
      for (Map.Entry<?, ?> entry : object.entrySet()) {
        comma(out, empty).name(String.valueOf(entry.getKey()));
        write(entry.getValue(), out);
      }
      return out.add('}');
    }
    if (value instanceof Collection<?> array) {
      int empty = out.add('[').size();
      for (Object item : array) {
        write(item, comma(out, empty));
      }
      return out.add(']');
    }
    return out.quote(value.toString());
  }

  public JsonLine line() {
    return out;
  }

  @Override
  public String toString() {
    return out.toString();
  }

  private static JsonLine comma(JsonLine out, int sizeWhenEmpty) {
    return out.size() > sizeWhenEmpty ? out.add(',') : out;
  }

  private static boolean isFinite(Object value) {
    return value instanceof BigDecimal
        || (value instanceof Number number && Double.isFinite(number.doubleValue()));
  }

  private JsonWriter name(String name) {
    separate().name(name);
    afterValue = false;
    return this;
  }

  private JsonWriter open(char bracket) {
    separate().add(bracket);
    afterValue = false;
    return this;
  }

  private JsonWriter close(char bracket) {
    out.add(bracket);
    afterValue = true;
    return this;
  }

  private JsonLine separate() {
    if (afterValue) {
      out.add(',');
    }
    afterValue = true;
    return out;
  }
}
