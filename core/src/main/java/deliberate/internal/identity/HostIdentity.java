package deliberate.internal.identity;

import deliberate.api.Principal;
import deliberate.internal.config.IdentityConfig;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the principal from the host's own libraries, on the calling thread. */
public record HostIdentity(IdentityConfig config) {
  /** Classes with a static {@code get(String)} for the thread's logging context. */
  private static final List<String> MDC_CLASSES =
      List.of("org.slf4j.MDC", "org.apache.logging.log4j.ThreadContext", "org.jboss.logging.MDC");

  private static final ClassValue<Optional<Method>> MDC_GET =
      new ClassValue<>() {
        @Override
        protected Optional<Method> computeValue(Class<?> near) {
          for (String name : MDC_CLASSES) {
            try {
              return Optional.of(
                  Class.forName(name, false, near.getClassLoader()).getMethod("get", String.class));
            } catch (ReflectiveOperationException | LinkageError absent) {
              // The host has another, or none.
            }
          }
          return Optional.empty();
        }
      };

  /** Null if the host names nobody. Its libraries are found through {@code near}'s loader. */
  public @Nullable Principal principal(Class<?> near) {
    String tenant = read(config.tenant(), near);
    Principal signedIn = SpringSecurity.current(near);
    if (signedIn != null) {
      return new Principal(signedIn.id(), signedIn.roles(), tenant);
    }
    String id = read(config.id(), near);
    return id == null && tenant == null ? null : new Principal(id, List.of(), tenant);
  }

  private static @Nullable String read(IdentityConfig.@Nullable Source source, Class<?> near) {
    if (source == null || source.place() != IdentityConfig.Place.MDC) {
      return null;
    }
    Optional<Method> get = MDC_GET.get(near);
    try {
      Object value = get.isEmpty() ? null : get.get().invoke(null, source.name());
      return value == null || value.toString().isBlank() ? null : value.toString();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("the logging context cannot be read: " + e.getCause(), e);
    }
  }
}
