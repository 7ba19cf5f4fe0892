package deliberate.internal.condition;

import deliberate.internal.json.Json;
import dev.cel.common.values.NullValue;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Carries JSON values into CEL, and results out of it. */
public final class CelValues {
  private CelValues() {}

  public static Object of(@Nullable Object json) {
    if (json == null) {
      return NullValue.NULL_VALUE;
    }
    if (json instanceof Map<?, ?> object) {
      Map<Object, Object> map = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : object.entrySet()) {
        map.put(entry.getKey(), of(entry.getValue()));
      }
      return map;
    }
    if (json instanceof Collection<?> array) {
      List<Object> list = new ArrayList<>(array.size());
      for (Object item : array) {
        list.add(of(item));
      }
      return list;
    }
    if (json instanceof BigDecimal decimal) {
      return nearest(decimal);
    }
    if (json instanceof Double || json instanceof Float) {
      return finite(((Number) json).doubleValue());
    }
    return json instanceof Integer small ? (Object) small.longValue() : json;
  }

  /** Whether {@link #of} would only copy it. */
  public static boolean needsNoChange(Map<String, @Nullable Object> object) {
    for (Object value : object.values()) {
      if (!(value instanceof String || value instanceof Long || value instanceof Boolean)) {
        return false;
      }
    }
    return true;
  }

  /** Never rounds onto a whole number: 500.00000000000000001 must stay above 500. */
  private static double nearest(BigDecimal decimal) {
    double rounded = finite(decimal.doubleValue());
    int lost = rounded == Math.rint(rounded) ? decimal.compareTo(BigDecimal.valueOf(rounded)) : 0;
    return lost == 0 ? rounded : finite(lost > 0 ? Math.nextUp(rounded) : Math.nextDown(rounded));
  }

  /** NaN is neither above nor below a threshold, so it would slip past one. */
  static double finite(double number) {
    if (!Double.isFinite(number)) {
      throw new UndecidableException("a number is out of range or is NaN");
    }
    return number;
  }

  public static BigDecimal decimal(Number number) {
    return number instanceof Double real
        ? BigDecimal.valueOf(finite(real))
        : new BigDecimal(number.toString());
  }

  /** Text that is equal for equal values, whatever their key order or the spelling of numbers. */
  public static String key(Object value) {
    Object canonical = canonical(value);
    return canonical instanceof String text ? text : Json.write(canonical);
  }

  private static @Nullable Object canonical(Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> sorted = new TreeMap<>();
      map.forEach((key, item) -> sorted.put(key.toString(), canonical(item)));
      return sorted;
    }
    if (value instanceof Collection<?> list) {
      return list.stream().map(CelValues::canonical).toList();
    }
    if (value instanceof Number number) {
      return decimal(number).stripTrailingZeros().toPlainString();
    }
    return value instanceof NullValue ? null : value.toString();
  }
}
