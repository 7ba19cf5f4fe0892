package deliberate.internal.value;

import deliberate.internal.journal.format.Sha256;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.policy.Arguments;
import deliberate.internal.tool.Parameters;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Java object into the values that rules and records use. It reads fields and calls no
 * getter, so it starts no lazy load and has no side effect. What it does not read becomes a string
 * such as {@code <shop.Connection>}, on which a rule that looks inside errs, and so denies.
 */
public final class JavaValues {
  private static final int MAX_DEPTH = 64;
  private static final int ARGUMENT_VALUES = 1_000_000;
  private static final int RESULT_VALUES = 2_000;

  private static final int ARGUMENT_CHARS = 8 << 20;
  private static final int RESULT_CHARS = 1 << 20;

  /** Libraries whose collections are in memory. Another's may load as it is read. */
  private static final List<String> EAGER_COLLECTIONS =
      List.of("com.google.common.collect.", "kotlin.collections.", "org.eclipse.collections.");

  private enum Purpose {
    ARGUMENT,
    SUMMARY,
    WHOLE_RESULT
  }

  private final Purpose purpose;
  private final boolean isArgument;
  private @Nullable String unread;
  private @Nullable IdentityHashMap<Object, Object> path;
  private int budget;
  private int chars;

  private JavaValues(Purpose purpose) {
    this.purpose = purpose;
    isArgument = purpose == Purpose.ARGUMENT;
    budget = purpose == Purpose.SUMMARY ? RESULT_VALUES : ARGUMENT_VALUES;
    chars = purpose == Purpose.SUMMARY ? RESULT_CHARS : ARGUMENT_CHARS;
  }

  /** A result as text; {@code unread} names a part that was left out, if any was. */
  public record Text(String text, @Nullable String unread) {}

  /** An argument is too large or too deep to read whole, so no rule could be sure of it. */
  public static final class TooLargeException extends RuntimeException {

    TooLargeException() {
      super(
          "an argument has over %s values, %s characters or %s levels"
              .formatted(ARGUMENT_VALUES, ARGUMENT_CHARS, MAX_DEPTH));
    }
  }

  /** Named arguments. One that is null is left out, as a model would leave it out. */
  public static Map<String, @Nullable Object> arguments(
      List<String> names, @Nullable Object[] values) {
    JavaValues reader = new JavaValues(Purpose.ARGUMENT);
    Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i++) {
      Object value = reader.read(values[i], 0);
      if (value != null) {
        arguments.put(names.get(i), value);
      }
    }
    return arguments;
  }

  /** The same, as the rules get them: unreadable if they are too large. */
  public static Arguments judged(List<String> names, @Nullable Object[] values) {
    try {
      return new Arguments.Values(arguments(names, values), Parameters.of(names));
    } catch (TooLargeException e) {
      return new Arguments.Unreadable(String.valueOf(e.getMessage()));
    }
  }

  public static Map<String, @Nullable Object> arguments(Map<?, ?> values) {
    return new JavaValues(Purpose.ARGUMENT).map(values, 0);
  }

  /** A tool's result as text, cut short if it is large. */
  public static @Nullable String summary(@Nullable Object result) {
    if (result instanceof String whole) {
      return whole;
    }
    return new JavaValues(Purpose.SUMMARY).asText(result);
  }

  /** A tool's result as text, with the room that an argument has. */
  public static Text whole(Object result) {
    JavaValues reader = new JavaValues(Purpose.WHOLE_RESULT);
    String text = Objects.requireNonNullElse(reader.asText(result), "");
    return new Text(text, reader.budget < 0 ? "more than can be read" : reader.unread);
  }

  private @Nullable String asText(@Nullable Object result) {
    try {
      Object value = read(result, 0);
      return value == null ? null : value instanceof String text ? text : Json.write(value);
    } catch (RuntimeException changedMeanwhile) {
      return result == null ? null : opaque(result);
    }
  }

  /** Whether two JSON values say the same, whatever their key order, nulls or spelling of 90.0. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean same(@Nullable Object a, @Nullable Object b) {
    if (a == b) {
      return true;
    }
    if (a instanceof Map<?, ?> left && b instanceof Map<?, ?> right) {
      for (Map.Entry<?, ?> entry : left.entrySet()) {
        if (!same(entry.getValue(), right.get(entry.getKey()))) {
          return false;
        }
      }
      for (Map.Entry<?, ?> entry : right.entrySet()) {
        if (entry.getValue() != null && !left.containsKey(entry.getKey())) {
          return false;
        }
      }
      return true;
    }
    if (a instanceof List<?> left && b instanceof List<?> right) {
      boolean same = left.size() == right.size();
      for (int i = 0; same && i < left.size(); i++) {
        same = same(left.get(i), right.get(i));
      }
      return same;
    }
    if (a instanceof Number left && b instanceof Number right) {
      return new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString())) == 0;
    }
    return Objects.equals(a, b);
  }

  private @Nullable Object read(@Nullable Object value, int depth) {
    budget--;
    if (value instanceof String text) {
      return text(text);
    }
    if (value == null || value instanceof Boolean) {
      return value;
    }
    if (value instanceof Number number) {
      return number(number);
    }
    if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    if (budget < 0 || depth > MAX_DEPTH) {
      if (isArgument) {
        throw new TooLargeException();
      }
      unread = "more than can be read";
      return "…";
    }
    if (path == null) {
      path = new IdentityHashMap<>();
    }
    IdentityHashMap<Object, Object> ancestors = path;
    if (ancestors.put(value, value) != null) {
      return "<cycle>";
    }
    Object read = composite(value, depth + 1);
    ancestors.remove(value);
    return read;
  }

  private @Nullable Object composite(Object value, int depth) {
    return switch (ClassLayout.of(value.getClass())) {
      case TEXT -> text(value.toString());
      case CHARS -> text(CharBuffer.wrap((char[]) value));
      case BYTES -> bytes((byte[]) value);
      case OPTIONAL -> read(((Optional<?>) value).orElse(null), depth);
      case ARRAY -> list(elements(value), depth);
      case COLLECTION -> mayIterate(value) ? list((Collection<?>) value, depth) : opaque(value);
      case MAP -> mayIterate(value) ? map((Map<?, ?>) value, depth) : opaque(value);
      case JSON_TREE -> jsonTree(value);
      case FIELDS -> fields(value, depth);
      case OPAQUE -> opaque(value);
    };
  }

  private String text(CharSequence text) {
    int room = chars;
    return spend(text.length()) ? text.toString() : text.subSequence(0, room) + "…";
  }

  private String bytes(byte[] bytes) {
    if (purpose == Purpose.WHOLE_RESULT) {
      return opaque(bytes);
    }
    return spend(bytes.length * 4L / 3)
        ? Base64.getEncoder().encodeToString(bytes)
        : "<" + bytes.length + " bytes, sha256 " + Sha256.hex(bytes) + ">";
  }

  /** False if a result has no room for so many more characters. */
  private boolean spend(long length) {
    if (length <= chars) {
      chars -= (int) length;
      return true;
    }
    if (isArgument) {
      throw new TooLargeException();
    }
    chars = 0;
    budget = -1;
    return false;
  }

  /** Only an argument is worth a lazy load. */
  private boolean mayIterate(Object collection) {
    Class<?> type = collection.getClass();
    return isArgument
        || type.getClassLoader() == null
        || (purpose == Purpose.WHOLE_RESULT
            && EAGER_COLLECTIONS.stream().anyMatch(type.getName()::startsWith));
  }

  private static Object number(Number number) {
    if (number instanceof Long || number instanceof BigDecimal) {
      return number;
    }
    if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
      return number.longValue();
    }
    if (number instanceof BigInteger big && big.bitLength() < Long.SIZE) {
      return big.longValue();
    }
    try {
      return new BigDecimal(number.toString());
    } catch (NumberFormatException notFinite) {
      // As text, NaN makes a comparison err instead of quietly failing it.
      return number.toString();
    }
  }

  private static List<@Nullable Object> elements(Object array) {
    List<@Nullable Object> elements = new ArrayList<>();
    for (int i = 0; i < Array.getLength(array) && i <= ARGUMENT_VALUES; i++) {
      elements.add(Array.get(array, i));
    }
    return elements;
  }

  private List<@Nullable Object> list(Collection<?> items, int depth) {
    List<@Nullable Object> list = new ArrayList<>();
    for (Object item : items) {
      if (isSpent()) {
        list.add("…");
        break;
      }
      list.add(read(item, depth));
    }
    return list;
  }

  private Map<String, @Nullable Object> map(Map<?, ?> entries, int depth) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      if (isSpent()) {
        map.put("…", "…");
        break;
      }
      map.put(String.valueOf(read(entry.getKey(), depth)), read(entry.getValue(), depth));
    }
    return map;
  }

  private boolean isSpent() {
    if (budget < 0 && isArgument) {
      throw new TooLargeException();
    }
    return budget < 0;
  }

  private Object fields(Object bean, int depth) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (Field field : ClassLayout.fields(bean.getClass())) {
      try {
        Object value = read(field.get(bean), depth);
        if (value != null) {
          map.putIfAbsent(ClassLayout.name(field), value);
        }
      } catch (IllegalAccessException closedModule) {
        return opaque(bean);
      }
    }
    return map;
  }

  private @Nullable Object jsonTree(Object tree) {
    try {
      return Json.parse(text(tree.toString()));
    } catch (JsonException e) {
      return opaque(tree);
    }
  }

  private String opaque(Object value) {
    unread = "a " + value.getClass().getTypeName();
    return "<" + value.getClass().getName() + ">";
  }
}
