package deliberate.internal.value;

import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How the objects of a class are read. */
enum ClassLayout {
  TEXT,
  CHARS,
  BYTES,
  OPTIONAL,
  ARRAY,
  COLLECTION,
  MAP,
  JSON_TREE,
  FIELDS,
  OPAQUE;

  /** JDK types whose {@code toString} is their value, by the start of a supertype's name. */
  private static final List<String> TEXTS =
      List.of(
          "java.lang.CharSequence",
          "java.lang.Character",
          "java.time.",
          "java.util.UUID",
          "java.util.Currency",
          "java.util.Locale",
          "java.util.Date",
          "java.net.URI",
          "java.net.URL",
          "java.net.InetAddress",
          "java.io.File",
          "java.nio.file.Path");

  private static final List<String> JSON_TREES =
      List.of(
          "com.fasterxml.jackson.databind.JsonNode",
          "tools.jackson.databind.JsonNode",
          "com.google.gson.JsonElement",
          "org.json.JSON",
          "jakarta.json.JsonValue");

  /** Machinery that is handed to methods, and is no data. */
  private static final List<String> MACHINERY =
      List.of(
          "java.lang.AutoCloseable",
          "java.lang.Runnable",
          "java.lang.ClassLoader",
          "java.lang.Throwable",
          "java.util.concurrent.",
          "java.util.function.",
          "javax.",
          "jakarta.",
          "kotlin.coroutines.",
          "org.reactivestreams.",
          "org.hibernate.",
          "org.springframework.",
          "dev.langchain4j.invocation.",
          "io.modelcontextprotocol.server.",
          "deliberate.api.");

  // These hold only JDK types, so that a host's class never keeps this loader alive.
  private static final ClassValue<String> NAMES =
      new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
          return find(type).name();
        }
      };

  private static final ClassValue<List<Field>> READABLE_FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> owner = type; !isJdk(owner); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
              if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
                  && !field.isSynthetic()) {
                field.trySetAccessible();
                fields.add(field);
              }
            }
          }
          return fields;
        }
      };

  static ClassLayout of(Class<?> type) {
    return valueOf(NAMES.get(type));
  }

  static List<Field> fields(Class<?> type) {
    return READABLE_FIELDS.get(type);
  }

  /** The name that a model was shown for a field: Jackson's annotation may give it another. */
  static String name(Field field) {
    for (Annotation annotation : field.getDeclaredAnnotations()) {
      Class<?> type = annotation.annotationType();
      try {
        if (type.getName().equals("com.fasterxml.jackson.annotation.JsonProperty")
            && type.getMethod("value").invoke(annotation) instanceof String renamed
            && !renamed.isEmpty()) {
          return renamed;
        }
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("@JsonProperty cannot be read", e);
      }
    }
    return field.getName();
  }

  private static ClassLayout find(Class<?> type) {
    if (type.isArray()) {
      return type == char[].class ? CHARS : type == byte[].class ? BYTES : ARRAY;
    }
    if (isAny(type, JSON_TREES)) {
      return JSON_TREE;
    }
    if (Collection.class.isAssignableFrom(type)) {
      return COLLECTION;
    }
    if (Map.class.isAssignableFrom(type)) {
      return MAP;
    }
    if (type == Optional.class) {
      return OPTIONAL;
    }
    if (type.isHidden() || Proxy.isProxyClass(type) || AutoCloseable.class.isAssignableFrom(type)) {
      return OPAQUE;
    }
    if (isAny(type, TEXTS)) {
      return TEXT;
    }
    return isJdk(type) || isAny(type, MACHINERY) ? OPAQUE : FIELDS;
  }

  private static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  private static boolean isAny(Class<?> type, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (type.getName().startsWith(prefix)) {
        return true;
      }
    }
    for (Class<?> implemented : type.getInterfaces()) {
      if (isAny(implemented, prefixes)) {
        return true;
      }
    }
    return type.getSuperclass() != null && isAny(type.getSuperclass(), prefixes);
  }
}
