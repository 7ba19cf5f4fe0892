package deliberate.internal.identity;

import deliberate.api.Principal;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the signed-in user from the host's Spring Security, if it has one. */
public final class SpringSecurity {
  private static final String CORE = "org.springframework.security.core.";
  private static final String ANONYMOUS =
      "org.springframework.security.authentication.AnonymousAuthenticationToken";
  private static final String ROLE = "ROLE_";

  /** The interface that holds one request's user. */
  public static final String CONTEXT = CORE + "context.SecurityContext";

  private static final ClassValue<Optional<Method>> THREADS_CONTEXT =
      new ClassValue<>() {
        @Override
        protected Optional<Method> computeValue(Class<?> near) {
          try {
            return Optional.of(
                Class.forName(CONTEXT + "Holder", false, near.getClassLoader())
                    .getMethod("getContext"));
          } catch (ReflectiveOperationException | LinkageError absent) {
            return Optional.empty();
          }
        }
      };

  private SpringSecurity() {}

  /** This thread's user, or null. */
  static @Nullable Principal current(Class<?> near) {
    Optional<Method> context = THREADS_CONTEXT.get(near);
    try {
      return context.isEmpty() ? null : principalOf(context.get().invoke(null));
    } catch (ReflectiveOperationException e) {
      throw unreadable(e);
    }
  }

  /** The user of a {@code SecurityContext}; null if anonymous or not yet authenticated. */
  public static @Nullable Principal principalOf(Object context) {
    ClassLoader host = context.getClass().getClassLoader();
    try {
      Object user =
          Class.forName(CONTEXT, false, host).getMethod("getAuthentication").invoke(context);
      Class<?> type = Class.forName(CORE + "Authentication", false, host);
      if (user == null
          || Class.forName(ANONYMOUS, false, host).isInstance(user)
          || !(Boolean) type.getMethod("isAuthenticated").invoke(user)) {
        return null;
      }
      Method name = Class.forName(CORE + "GrantedAuthority", false, host).getMethod("getAuthority");
      SortedSet<String> roles = new TreeSet<>();
      if (type.getMethod("getAuthorities").invoke(user) instanceof Collection<?> authorities) {
        for (Object authority : authorities) {
          if (name.invoke(authority) instanceof String granted) {
            roles.add(granted.startsWith(ROLE) ? granted.substring(ROLE.length()) : granted);
          }
        }
      }
      return new Principal(((java.security.Principal) user).getName(), List.copyOf(roles), null);
    } catch (ReflectiveOperationException e) {
      throw unreadable(e);
    }
  }

  private static IllegalStateException unreadable(ReflectiveOperationException e) {
    Throwable cause = e.getCause() == null ? e : e.getCause();
    return new IllegalStateException("Spring Security's user cannot be read: " + cause, e);
  }
}
