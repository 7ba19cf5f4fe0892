package deliberate.internal.link;

import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * Named texts in the store, encrypted under its key and seen by every process that shares it. They
 * are kept until removed. Each method is atomic and durable, and throws {@link
 * java.io.UncheckedIOException} if the store cannot be reached.
 */
public interface Documents {
  Optional<String> get(String key);

  /** Returns false, and changes nothing, if the key is taken. */
  boolean putIfAbsent(String key, String value);

  /** Returns false, and changes nothing, unless the key holds {@code expected}. */
  boolean replace(String key, String expected, String value);

  void remove(String key);

  /** Those whose key starts with {@code prefix}, in key order. It reads the whole collection. */
  Map<String, String> list(String prefix);

  /** Hands over each key and value, in no set order, and keeps none in memory. */
  void forEach(BiConsumer<String, String> reader);
}
