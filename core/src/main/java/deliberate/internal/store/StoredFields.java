package deliberate.internal.store;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.json.JsonWriter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A stored JSON object. One that is not as it was written is an error, never an empty value. */
public final class StoredFields {
  private static final Long VERSION = 1L;

  private final String key;
  private final Map<String, @Nullable Object> values;

  private StoredFields(String key, Map<String, @Nullable Object> values) {
    this.key = key;
    this.values = values;
  }

  /** Starts a document of the current version. */
  public static JsonWriter begin() {
    return new JsonWriter().begin().field("v", VERSION);
  }

  /** A whole document of these names and values. A null value is left out. */
  public static String document(@Nullable Object... namesAndValues) {
    JsonWriter json = begin();
    Json.object(namesAndValues).forEach(json::field);
    return json.end().toString();
  }

  public static StoredFields parse(String key, String text) {
    Map<String, @Nullable Object> values;
    try {
      values = Json.parseObject(text);
    } catch (JsonException e) {
      throw new StoreException.Damaged(key, e.getMessage());
    }
    if (!VERSION.equals(values.get("v"))) {
      throw new StoreException(
          "the stored document %s has version %s; upgrade Deliberate to read it"
              .formatted(key, values.get("v")));
    }
    return new StoredFields(key, values);
  }

  public <T> @Nullable T optional(String name, Class<T> type) {
    Object value = values.get(name);
    return value == null ? null : cast(name, value, type);
  }

  public <T> T required(String name, Class<T> type) {
    return cast(name, values.get(name), type);
  }

  public String text(String name) {
    return required(name, String.class);
  }

  public @Nullable String optionalText(String name) {
    return optional(name, String.class);
  }

  public long number(String name) {
    return required(name, Long.class);
  }

  public Instant time(String name) {
    return Instant.ofEpochMilli(number(name));
  }

  public boolean flag(String name) {
    return required(name, Boolean.class);
  }

  public @Nullable StoredFields optionalObject(String name) {
    Object value = values.get(name);
    return value == null ? null : nested(name, value);
  }

  /** An object that was stored as JSON text. */
  public @Nullable Map<String, @Nullable Object> optionalEmbedded(String name) {
    String text = optionalText(name);
    try {
      return text == null ? null : Json.parseObject(text);
    } catch (JsonException e) {
      throw new StoreException.Damaged(key, e.getMessage());
    }
  }

  public List<StoredFields> objects(String name) {
    List<?> items = required(name, List.class);
    return items.stream().map(item -> nested(name, item)).toList();
  }

  public List<String> texts(String name) {
    List<?> items = required(name, List.class);
    return items.stream().map(item -> cast(name, item, String.class)).toList();
  }

  /** An object whose values are all of one type, by name. */
  public <T> Map<String, T> map(String name, Class<T> type) {
    Map<?, ?> object = required(name, Map.class);
    Map<String, T> map = new TreeMap<>();
    object.forEach((field, value) -> map.put(String.valueOf(field), cast(name, value, type)));
    return map;
  }

  private StoredFields nested(String name, Object value) {
    Map<String, @Nullable Object> object = Json.asObject(value);
    if (object == null) {
      throw new StoreException.Damaged(key, "\"" + name + "\" is not an object");
    }
    return new StoredFields(key, object);
  }

  private <T> T cast(String name, @Nullable Object value, Class<T> type) {
    if (value == null || !type.isInstance(value)) {
      throw new StoreException.Damaged(key, "\"" + name + "\" is missing or of the wrong type");
    }
    return type.cast(value);
  }
}
