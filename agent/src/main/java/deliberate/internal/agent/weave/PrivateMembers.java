package deliberate.internal.agent.weave;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Reaches a framework's private members. Each use names a fact that a test holds, a version. */
public final class PrivateMembers {
  private PrivateMembers() {}

  /** A field of this class or of a superclass. */
  public static Field field(Class<?> type, String name) throws NoSuchFieldException {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return field;
        }
      }
    }
    throw new NoSuchFieldException(type.getName() + "." + name);
  }

  /** Null in the versions that do not have it. */
  public static @Nullable Field optionalField(Class<?> type, String name) {
    try {
      return field(type, name);
    } catch (NoSuchFieldException otherVersion) {
      return null;
    }
  }

  public static Method method(Class<?> type, String name, Class<?>... parameters)
      throws NoSuchMethodException {
    Method method = type.getDeclaredMethod(name, parameters);
    method.setAccessible(true);
    return method;
  }

  /** Null in the versions that do not have it. */
  public static @Nullable Method optionalMethod(
      Class<?> type, String name, Class<?>... parameters) {
    try {
      return method(type, name, parameters);
    } catch (NoSuchMethodException otherVersion) {
      return null;
    }
  }
}
