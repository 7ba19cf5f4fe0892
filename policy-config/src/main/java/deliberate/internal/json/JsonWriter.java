package deliberate.internal.json;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds one line of compact JSON. A field whose value is null is left out. */
public final class JsonWriter {
  private final StringBuilder out;

  public JsonWriter() {
    this(64);
  }

  public JsonWriter(int capacity) {
    out = new StringBuilder(capacity);
  }

  public JsonWriter begin() {
    separate();
    out.append('{');
    return this;
  }

  public JsonWriter begin(String name) {
    return name(name).begin();
  }

  public JsonWriter end() {
    out.append('}');
    return this;
  }

  public JsonWriter beginArray(String name) {
    name(name).out.append('[');
    return this;
  }

  public JsonWriter endArray() {
    out.append(']');
    return this;
  }

  public JsonWriter field(String name, @Nullable Object value) {
    return value == null ? this : name(name).value(value);
  }

  /** Adds fields that another writer has already written. */
  public JsonWriter fields(String json) {
    if (!json.isEmpty()) {
      separate();
      out.append(json);
    }
    return this;
  }

  /** Writes a value of the kinds that {@link Json} lists, or any other finite {@code Number}. */
  public JsonWriter value(@Nullable Object value) {
    separate();
    if (value instanceof String text) {
      quote(text);
    } else if (value instanceof Boolean flag) {
      out.append(flag.booleanValue());
    } else if (value instanceof Long number) {
      out.append(number.longValue());
    } else if (value instanceof Map<?, ?> object) {
      out.append('{');
      for (Map.Entry<?, ?> entry : object.entrySet()) {
        name(String.valueOf(entry.getKey())).value(entry.getValue());
      }
      out.append('}');
    } else if (value instanceof Collection<?> array) {
      out.append('[');
      for (Object item : array) {
        value(item);
      }
      out.append(']');
    } else if (value == null || isFinite(value)) {
      out.append(value);
    } else {
      quote(value.toString());
    }
    return this;
  }

  @Override
  public String toString() {
    return out.toString();
  }

  private static boolean isFinite(Object value) {
    return value instanceof BigDecimal
        || (value instanceof Number number && Double.isFinite(number.doubleValue()));
  }

  private JsonWriter name(String name) {
    separate();
    quote(name);
    out.append(':');
    return this;
  }

  private void separate() {
    char last = out.isEmpty() ? ':' : out.charAt(out.length() - 1);
    if (last != ':' && last != '{' && last != '[') {
      out.append(',');
    }
  }

  private void quote(String text) {
    out.append('"');
    int special = nextSpecial(text, 0);
    if (special == text.length()) {
      out.append(text);
    } else {
      escape(text, special);
    }
    out.append('"');
  }

  /** Copies the text between special characters whole, which is several times faster. */
  private void escape(String text, int first) {
    int from = 0;
    for (int at = first; at < text.length(); at = nextSpecial(text, from)) {
      out.append(text.substring(from, at));
      from = at + 1;
      JsonStringEncoder.getInstance().quoteAsString(text.substring(at, from), out);
    }
    out.append(text.substring(from));
  }

  private static int nextSpecial(String text, int from) {
    for (int i = from; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == '"' || c == '\\') {
        return i;
      }
    }
    return text.length();
  }
}
