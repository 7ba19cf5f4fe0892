package deliberate.internal.value;

import deliberate.internal.mask.Masker;
import deliberate.internal.mask.Masker.Place;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Copies a Java object with some of its text changed. The original is never touched, and the parts
 * that do not change are shared with it. It reads what {@link JavaValues} reads.
 */
@SuppressWarnings("ReferenceEquality") // an unchanged part is the same object
public final class JavaCopier {
  private final BiFunction<Place, String, String> rewrite;
  private final BiFunction<Place, String, Place> inside;
  private final IdentityHashMap<Object, Boolean> ancestors = new IdentityHashMap<>();

  private JavaCopier(
      BiFunction<Place, String, String> rewrite, BiFunction<Place, String, Place> inside) {
    this.rewrite = rewrite;
    this.inside = inside;
  }

  /**
   * A masked copy.
   *
   * @throws InstantiationException saying which part cannot hold a placeholder
   */
  public static @Nullable Object copy(@Nullable Object value, Masker masker)
      throws InstantiationException {
    return new JavaCopier(masker::text, masker::inside).ofSameType(value);
  }

  /**
   * A copy that reads as {@code wanted}, a JSON value that differs from it only in whole strings.
   */
  public static @Nullable Object copyAs(@Nullable Object value, @Nullable Object wanted)
      throws InstantiationException {
    Map<Place, Map<String, String>> changes = new HashMap<>();
    Object sent = JavaValues.arguments(List.of(""), new Object[] {value}).get("");
    differences(Place.TOP, sent, wanted, changes);
    return changes.isEmpty()
        ? value
        : new JavaCopier(
                (place, text) -> changes.getOrDefault(place, Map.of()).getOrDefault(text, text),
                JavaCopier::path)
            .ofSameType(value);
  }

  private static Place path(Place outer, String name) {
    return new Place(outer.name() + "." + name, null);
  }

  private static void differences(
      Place place,
      @Nullable Object sent,
      @Nullable Object wanted,
      Map<Place, Map<String, String>> changes) {
    if (sent instanceof Map<?, ?> from && wanted instanceof Map<?, ?> to) {
      from.forEach(
          (key, item) -> differences(path(place, String.valueOf(key)), item, to.get(key), changes));
    } else if (sent instanceof List<?> from && wanted instanceof List<?> to) {
      for (int i = 0; i < from.size(); i++) {
        differences(place, from.get(i), to.get(i), changes);
      }
    } else if (sent instanceof String from && wanted instanceof String to && !from.equals(to)) {
      changes.computeIfAbsent(place, unused -> new HashMap<>()).put(from, to);
    }
  }

  private @Nullable Object ofSameType(@Nullable Object value) throws InstantiationException {
    return copy(Place.TOP, value, false);
  }

  /** {@code mayBeText} says that a string can stand in for any value here. */
  private @Nullable Object copy(Place place, @Nullable Object value, boolean mayBeText)
      throws InstantiationException {
    if (value == null || value instanceof Boolean) {
      return value;
    }
    ClassLayout layout = ClassLayout.of(value.getClass());
    if (layout == ClassLayout.TEXT || value instanceof Number || value instanceof Enum<?>) {
      String text = value instanceof Enum<?> constant ? constant.name() : value.toString();
      String changed = rewrite.apply(place, text);
      if (changed.equals(text)) {
        return value;
      }
      if (value instanceof String || mayBeText) {
        return changed;
      }

      throw cannotCopy(value, "cannot hold a placeholder");
    }
    if (ancestors.put(value, true) != null) {
      return value;
    }
    try {
      return composite(place, value, layout, mayBeText);
    } catch (InstantiationException e) {
      throw e;
    } catch (ReflectiveOperationException | RuntimeException e) {
      throw cannotCopy(value, "cannot be rebuilt");
    } finally {
      ancestors.remove(value);
    }
  }

  private @Nullable Object composite(
      Place place, Object value, ClassLayout layout, boolean mayBeText)
      throws ReflectiveOperationException {
    return switch (layout) {
      case CHARS -> {
        String text = new String((char[]) value);
        String changed = rewrite.apply(place, text);
        yield changed.equals(text) ? value : changed.toCharArray();
      }
      case OPTIONAL -> {
        Object held = ((Optional<?>) value).orElse(null);
        Object changed = copy(place, held, false);
        yield changed == held ? value : Optional.ofNullable(changed);
      }
      case ARRAY -> array(place, value);
      case COLLECTION -> collection(place, (Collection<?>) value, mayBeText);
      case MAP -> map(place, (Map<?, ?>) value);
      case JSON_TREE -> jsonTree(place, value);
      case FIELDS -> value.getClass().isRecord() ? record(place, value) : bean(place, value);
      default -> value;
    };
  }

  private Object array(Place place, Object array) throws InstantiationException {
    Class<?> type = array.getClass().getComponentType();
    Object copy = Array.newInstance(type, Array.getLength(array));
    boolean changed = false;
    for (int i = 0; i < Array.getLength(array); i++) {
      Object item = Array.get(array, i);
      Object other = copy(place, item, type == Object.class);
      changed |= other != item;
      Array.set(copy, i, other);
    }
    return changed ? copy : array;
  }

  private Object collection(Place place, Collection<?> items, boolean mayBeText)
      throws ReflectiveOperationException {
    List<@Nullable Object> copies = new ArrayList<>(items.size());
    boolean changed = false;
    for (Object item : items) {
      Object other = copy(place, item, mayBeText);
      changed |= other != item;
      copies.add(other);
    }
    if (!changed) {
      return items;
    }
    Collection<@Nullable Object> copy =
        emptyLike(items, items instanceof Set<?> ? new LinkedHashSet<>() : new ArrayList<>());
    copy.addAll(copies);
    return copy;
  }

  private Object map(Place place, Map<?, ?> entries) throws ReflectiveOperationException {
    // A map with text and other values in it can only have been declared to hold any object.
    boolean mayBeText = entries.values().stream().anyMatch(String.class::isInstance);
    Map<@Nullable Object, @Nullable Object> copies = new LinkedHashMap<>();
    boolean changed = false;
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      Object key = copy(Place.TOP, entry.getKey(), false);
      Object item =
          copy(inside.apply(place, String.valueOf(entry.getKey())), entry.getValue(), mayBeText);
      changed |= key != entry.getKey() || item != entry.getValue();
      copies.put(key, item);
    }
    if (!changed) {
      return entries;
    }
    Map<@Nullable Object, @Nullable Object> copy = emptyLike(entries, new LinkedHashMap<>());
    copy.putAll(copies);
    return copy;
  }

  /** Nobody can have declared a class that is not public, so {@code usual} can stand in for it. */
  @SuppressWarnings("unchecked")
  private static <T> T emptyLike(Object original, T usual) throws ReflectiveOperationException {
    if (original instanceof SortedSet<?> sorted
        && !(original instanceof ConcurrentSkipListSet<?>)) {
      return (T) new TreeSet<>(sorted.comparator());
    }
    if (original instanceof SortedMap<?, ?> sorted && !(original instanceof ConcurrentMap<?, ?>)) {
      return (T) new TreeMap<>(sorted.comparator());
    }
    Class<?> type = original.getClass();
    boolean isHiddenInJdk =
        type.getClassLoader() == null && !Modifier.isPublic(type.getModifiers());
    return isHiddenInJdk || type.getName().startsWith("kotlin.") ? usual : (T) create(type);
  }

  /** Jackson's trees are read again by the application's own Jackson. */
  private Object jsonTree(Place place, Object tree) throws ReflectiveOperationException {
    String text = tree.toString();
    String changed = rewrite.apply(place, text);
    if (changed.equals(text)) {
      return tree;
    }
    String mapper = tree.getClass().getPackageName().replaceFirst("\\.node$", ".ObjectMapper");
    Class<?> type = Class.forName(mapper, true, tree.getClass().getClassLoader());
    return tree.getClass()
        .cast(type.getMethod("readTree", String.class).invoke(create(type), changed));
  }

  private Object record(Place place, Object record) throws ReflectiveOperationException {
    List<Field> fields = new ArrayList<>();
    for (RecordComponent part : record.getClass().getRecordComponents()) {
      fields.add(record.getClass().getDeclaredField(part.getName()));
    }
    fields.forEach(Field::trySetAccessible);
    @Nullable Object[] values = changedFields(place, record, fields);
    if (values == null) {
      return record;
    }
    Constructor<?> canonical =
        record
            .getClass()
            .getDeclaredConstructor(fields.stream().map(Field::getType).toArray(Class<?>[]::new));
    canonical.trySetAccessible();
    return canonical.newInstance(values);
  }

  /** Made as deserialisation makes one: no constructor of its own runs, so any class will do. */
  private Object bean(Place place, Object bean) throws ReflectiveOperationException {
    List<Field> fields = ClassLayout.fields(bean.getClass());
    @Nullable Object[] values = changedFields(place, bean, fields);
    if (values == null) {
      return bean;
    }
    Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
    var bare =
        (Constructor<?>)
            factory
                .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                .invoke(
                    factory.getMethod("getReflectionFactory").invoke(null),
                    bean.getClass(),
                    Object.class.getConstructor());
    Object copy = bare.newInstance();
    for (int i = 0; i < values.length; i++) {
      fields.get(i).set(copy, values[i]);
    }
    return copy;
  }

  /** The fields' new values; null if none changes. */
  private @Nullable Object @Nullable [] changedFields(Place place, Object owner, List<Field> fields)
      throws ReflectiveOperationException {
    @Nullable Object[] values = new Object[fields.size()];
    boolean changed = false;
    for (int i = 0; i < values.length; i++) {
      Field field = fields.get(i);
      Object value = field.get(owner);
      values[i] =
          copy(
              inside.apply(place, ClassLayout.name(field)),
              value,
              field.getGenericType() == Object.class);
      changed |= values[i] != value;
    }
    return changed ? values : null;
  }

  private static Object create(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> empty = type.getDeclaredConstructor();
    empty.trySetAccessible();
    return empty.newInstance();
  }

  private static InstantiationException cannotCopy(Object value, String why) {
    return new InstantiationException("a " + value.getClass().getTypeName() + " in it " + why);
  }
}
