package deliberate.internal.json;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds one line of compact JSON. A field whose value is null is left out. */
public final class JsonWriter {
  // Not a StringBuilder: text is copied here whole, and then checked where it lies.
  private char[] out;
  private int size;

  public JsonWriter() {
    this(64);
  }

  public JsonWriter(int capacity) {
    out = new char[capacity];
  }

  public JsonWriter begin() {
    separate();
    add('{');
    return this;
  }

  public JsonWriter begin(String name) {
    return name(name).begin();
  }

  public JsonWriter end() {
    add('}');
    return this;
  }

  public JsonWriter beginArray(String name) {
    name(name).add('[');
    return this;
  }

  public JsonWriter endArray() {
    add(']');
    return this;
  }

  public JsonWriter field(String name, @Nullable Object value) {
    return value == null ? this : name(name).value(value);
  }

  /** Adds fields that another writer has already written. */
  public JsonWriter fields(String json) {
    if (!json.isEmpty()) {
      separate();
      add(json);
    }
    return this;
  }

  /** Writes a value of the kinds that {@link Json} lists, or any other finite {@code Number}. */
  public JsonWriter value(@Nullable Object value) {
    separate();
    if (value instanceof String text) {
      quote(text);
    } else if (value instanceof Boolean flag) {
      add(flag ? "true" : "false");
    } else if (value instanceof Map<?, ?> object) {
      add('{');
      for (Map.Entry<?, ?> entry : object.entrySet()) {
        name(String.valueOf(entry.getKey())).value(entry.getValue());
      }
      add('}');
    } else if (value instanceof Collection<?> array) {
      add('[');
      for (Object item : array) {
        value(item);
      }
      add(']');
    } else if (value == null || isFinite(value)) {
      add(String.valueOf(value));
    } else {
      quote(value.toString());
    }
    return this;
  }

  @Override
  public String toString() {
    return new String(out, 0, size);
  }

  private static boolean isFinite(Object value) {
    return value instanceof BigDecimal
        || (value instanceof Number number && Double.isFinite(number.doubleValue()));
  }

  private JsonWriter name(String name) {
    separate();
    quote(name);
    add(':');
    return this;
  }

  private void separate() {
    char last = size == 0 ? ':' : out[size - 1];
    if (last != ':' && last != '{' && last != '[') {
      add(',');
    }
  }

  private void quote(String text) {
    add('"');
    int start = size;
    add(text);
    char[] chars = out;
    for (int at = start, end = size; at < end; at++) {
      if (isSpecial(chars[at])) {
        size = at;
        escape(text, at - start);
        break;
      }
    }
    add('"');
  }

  private void escape(String text, int from) {
    for (int at = from; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c < ' ') {
        add(String.valueOf(JsonStringEncoder.getInstance().quoteAsString(String.valueOf(c))));
        continue;
      }
      if (isSpecial(c)) {
        add('\\');
      }
      add(c);
    }
  }

  private static boolean isSpecial(char c) {
    return c < ' ' || c == '"' || c == '\\';
  }

  private void add(char c) {
    makeRoom(1);
    out[size++] = c;
  }

  private void add(String text) {
    makeRoom(text.length());
    text.getChars(0, text.length(), out, size);
    size += text.length();
  }

  private void makeRoom(int more) {
    if (more > out.length - size) {
      out = Arrays.copyOf(out, Math.max(Math.addExact(size, more), size + size / 2 + 64));
    }
  }
}
