package deliberate.internal.agent.link;

import deliberate.api.CallRefusedException;
import deliberate.api.Refusal;
import deliberate.internal.link.EngineApi;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Carries API values between two copies of the API, by name: records by their components, enums by
 * their constants, interfaces by proxy, and refusals as the receiver's own exception types. Values
 * of other declared types, such as a tool's result, cross untouched.
 */
public final class ApiTranslator {
  private static final ClassLoader ENGINE = EngineApi.class.getClassLoader();

  private ApiTranslator() {}

  public static Object export(EngineApi engine, Class<?> theirInterface) {
    return proxy(engine, EngineApi.class, theirInterface);
  }

  /** A refusal as the exception that code in {@code host}'s loader can catch by type. */
  public static RuntimeException exception(Refusal refusal, Class<?> host) {
    try {
      Class<?> theirs = Class.forName(Refusal.class.getName(), false, host.getClassLoader());
      return (RuntimeException) theirs.getMethod("toException").invoke(translate(refusal, theirs));
    } catch (ReflectiveOperationException hostHasNoApi) {
      return refusal.toException();
    }
  }

  private static @Nullable Object translate(@Nullable Object value, Type wanted)
      throws ReflectiveOperationException {
    if (value == null) {
      return null;
    }
    if (wanted instanceof ParameterizedType generic) {
      Type element = generic.getActualTypeArguments()[0];
      if (generic.getRawType() == List.class && value instanceof List<?> list) {
        List<@Nullable Object> items = new ArrayList<>();
        for (Object item : list) {
          items.add(translate(item, element));
        }
        return Collections.unmodifiableList(items);
      }
      if (generic.getRawType() == Optional.class && value instanceof Optional<?> optional) {
        return Optional.ofNullable(translate(optional.orElse(null), element));
      }
      return translate(value, generic.getRawType());
    }
    if (!(wanted instanceof Class<?> type)
        || !type.getName().startsWith("deliberate.")
        || type.isInstance(value)) {
      return value;
    }
    if (type.isEnum()) {
      return type.getField(((Enum<?>) value).name()).get(null);
    }
    if (type.isRecord() || type.isSealed()) {
      return record(value, type.getClassLoader().loadClass(value.getClass().getName()));
    }
    if (Proxy.isProxyClass(value.getClass())
        && Proxy.getInvocationHandler(value) instanceof Forwarder forwarder
        && type.isInstance(forwarder.target)) {
      return forwarder.target;
    }
    return proxy(value, implemented(value.getClass(), type.getName()).orElseThrow(), type);
  }

  /** A component that the other copy does not have yet is null, false or empty. */
  private static Object record(Object value, Class<?> type) throws ReflectiveOperationException {
    RecordComponent[] components = type.getRecordComponents();
    Class<?>[] types = new Class<?>[components.length];
    @Nullable Object[] values = new Object[components.length];
    for (int i = 0; i < components.length; i++) {
      types[i] = components[i].getType();
      try {
        Object part = value.getClass().getMethod(components[i].getName()).invoke(value);
        values[i] = translate(part, components[i].getGenericType());
      } catch (NoSuchMethodException olderCopy) {
        values[i] = types[i] == boolean.class ? false : types[i] == List.class ? List.of() : null;
      }
    }
    return type.getConstructor(types).newInstance(values);
  }

  private static Optional<Class<?>> implemented(Class<?> type, String name) {
    if (type.getName().equals(name)) {
      return Optional.of(type);
    }
    List<Class<?>> supertypes = new ArrayList<>(List.of(type.getInterfaces()));
    if (type.getSuperclass() != null) {
      supertypes.add(type.getSuperclass());
    }
    for (Class<?> supertype : supertypes) {
      Optional<Class<?>> found = implemented(supertype, name);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private static Object proxy(Object target, Class<?> own, Class<?> wanted) {
    return Proxy.newProxyInstance(
        wanted.getClassLoader(), new Class<?>[] {wanted}, new Forwarder(target, own, wanted));
  }

  private static final class Forwarder implements InvocationHandler {
    /** Kept on the application's side of each pair, so that it goes with its loader. */
    private static final ClassValue<Map<Method, Method>> TWINS =
        new ClassValue<>() {
          @Override
          protected Map<Method, Method> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
          }
        };

    private final Object target;
    private final Class<?> own;
    private final Class<?> wanted;

    Forwarder(Object target, Class<?> own, Class<?> wanted) {
      this.target = target;
      this.own = own;
      this.wanted = wanted;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] args)
        throws Throwable {
      @Nullable Object[] given = args == null ? new Object[0] : args;
      if (method.getDeclaringClass() == Object.class) {
        return method.getName().equals("equals") ? proxy == given[0] : method.invoke(target);
      }
      boolean intoEngine = Objects.equals(own.getClassLoader(), ENGINE);
      Method twin = TWINS.get(intoEngine ? wanted : own).computeIfAbsent(method, this::twin);
      Type[] parameters = twin.getGenericParameterTypes();
      for (int i = 0; i < given.length; i++) {
        given[i] = translate(given[i], parameters[i]);
      }
      Object result;
      try {
        result = twin.invoke(target, given);
      } catch (InvocationTargetException e) {
        throw intoEngine && e.getCause() instanceof CallRefusedException refused
            ? exception(refused.refusal(), wanted)
            : Objects.requireNonNull(e.getCause());
      }
      return result == target && method.getReturnType() == wanted
          ? proxy
          : translate(result, method.getGenericReturnType());
    }

    private Method twin(Method method) {
      for (Method candidate : own.getMethods()) {
        if (candidate.getName().equals(method.getName())
            && names(candidate).equals(names(method))) {
          return candidate;
        }
      }
      throw new UnsupportedOperationException(
          method + " is newer than this JVM's deliberate.jar; upgrade the agent");
    }

    private static List<String> names(Method method) {
      return Arrays.stream(method.getParameterTypes()).map(Class::getName).toList();
    }
  }
}
