package deliberate.internal.agent.embabel.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.run.AgentInvocation;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads Embabel's objects. A compiler for Java 17 cannot open its classes. */
final class EmbabelObjects {
  static final String SOURCE = "embabel";

  private EmbabelObjects() {}

  /** {@code name} is the part after {@code com.embabel.}. */
  static Class<?> type(String name) throws ClassNotFoundException {
    return Class.forName("com.embabel." + name, false, EmbabelObjects.class.getClassLoader());
  }

  static boolean is(@Nullable Object value, String type) throws ClassNotFoundException {
    return type(type).isInstance(value);
  }

  /** Follows getters, and gives null as soon as one does. */
  static @Nullable Object find(@Nullable Object from, String... getters)
      throws ReflectiveOperationException {
    Object value = from;
    for (int i = 0; i < getters.length && value != null; i++) {
      Method getter = value.getClass().getMethod(getters[i]);
      // Many of the classes are private.
      getter.setAccessible(true);
      value = getter.invoke(value);
    }
    return value;
  }

  static Object get(@Nullable Object from, String... getters) throws ReflectiveOperationException {
    return Objects.requireNonNull(find(from, getters), getters[0]);
  }

  static String text(@Nullable Object from, String... getters) throws ReflectiveOperationException {
    return get(from, getters).toString();
  }

  static List<?> list(@Nullable Object from, String... getters)
      throws ReflectiveOperationException {
    return (List<?>) get(from, getters);
  }

  static Object field(Object of, String name) throws ReflectiveOperationException {
    return PrivateMembers.field(of.getClass(), name).get(of);
  }

  static String toolName(@Nullable Object tool) throws ReflectiveOperationException {
    return text(tool, "getDefinition", "getName");
  }

  /** Some providers have no ids for calls, and Embabel then has an empty one. */
  static @Nullable String id(@Nullable Object from, String getter)
      throws ReflectiveOperationException {
    String id = text(from, getter);
    return id.isEmpty() ? null : id;
  }

  /** Takes the user's latest message for the task, unless the work has one already. */
  static void learnTask(AdapterServices services, AgentInvocation invocation, List<?> messages)
      throws ReflectiveOperationException {
    if (!invocation.scope().task().equals(services.scopes().process().task())) {
      return;
    }
    for (Object message : messages) {
      if (is(message, "agent.domain.io.UserContent")) {
        String task = text(message, "getContent");
        invocation.learn(scope -> scope.withTask(task));
      }
    }
  }
}
