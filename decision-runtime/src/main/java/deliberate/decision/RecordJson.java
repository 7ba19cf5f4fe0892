package deliberate.decision;

import static deliberate.internal.decision.Keywords.keyword;

import deliberate.internal.json.Json;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Our records as JSON values and back. Components are in snake case; a null is left out. */
final class RecordJson {
  /** By the interface that each implements. */
  private static final Map<Type, Class<?>> RECORDS =
      Stream.concat(
              Stream.of(ImmutableResult.class), Stream.of(ResultParts.class.getDeclaredClasses()))
          .collect(Collectors.toMap(record -> record.getInterfaces()[0], record -> record));

  private RecordJson() {}

  static String text(Object value) {
    return Json.write(write(value));
  }

  private static @Nullable Object write(@Nullable Object value) {
    if (value instanceof Record record) {
      Map<String, Object> object = new LinkedHashMap<>();
      for (RecordComponent component : record.getClass().getRecordComponents()) {
        try {
          Object part = write(component.getAccessor().invoke(record));
          if (part != null) {
            object.put(key(component), part);
          }
        } catch (ReflectiveOperationException e) {
          throw new LinkageError("cannot read " + component, e);
        }
      }
      return object;
    }
    if (value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      map.forEach((key, item) -> object.put(key.toString(), write(item)));
      return object;
    }
    if (value instanceof List<?> list) {
      return list.stream().map(RecordJson::write).toList();
    }
    if (value instanceof Enum<?> constant && !(value instanceof DecisionResult.Status)) {
      return keyword(constant);
    }
    return value instanceof Temporal || value instanceof Enum ? value.toString() : value;
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  static @Nullable Object read(@Nullable Object json, Type type)
      throws ReflectiveOperationException {
    if (json == null) {
      return null;
    }
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      if (generic.getRawType() == List.class) {
        Object[] items = ((List<?>) json).toArray();
        for (int i = 0; i < items.length; i++) {
          items[i] = read(items[i], arguments[0]);
        }
        return Arrays.stream(items).toList();
      }
      if (generic.getRawType() == Map.class) {
        Map<Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) json).entrySet()) {
          map.put(entry.getKey(), read(entry.getValue(), arguments[1]));
        }
        return Collections.unmodifiableMap(map);
      }
      return read(json, generic.getRawType());
    }
    Class<?> behind = RECORDS.get(type);
    if (behind != null) {
      return read(json, behind);
    }
    if (type instanceof Class<?> record && record.isRecord()) {
      RecordComponent[] components = record.getRecordComponents();
      Class<?>[] types = new Class<?>[components.length];
      @Nullable Object[] parts = new Object[components.length];
      for (int i = 0; i < components.length; i++) {
        types[i] = components[i].getType();
        parts[i] = read(((Map<?, ?>) json).get(key(components[i])), components[i].getGenericType());
      }
      return record.getDeclaredConstructor(types).newInstance(parts);
    }
    if (type instanceof Class constants && constants.isEnum()) {
      return ChoiceNames.constant(constants, (String) json);
    }
    if (type == double.class || type == Double.class) {
      return ((Number) json).doubleValue();
    }
    return type == Instant.class ? Instant.parse((String) json) : json;
  }

  private static String key(RecordComponent component) {
    StringBuilder key = new StringBuilder();
    for (char c : component.getName().toCharArray()) {
      key.append(Character.isUpperCase(c) ? "_" : "").append(c);
    }
    return key.toString().toLowerCase(Locale.ROOT);
  }
}
