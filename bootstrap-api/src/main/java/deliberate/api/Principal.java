package deliberate.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The person or service on whose behalf a call is made. The application sets it, never a model. */
public record Principal(@Nullable String id, List<String> roles, @Nullable String tenant) {
  public Principal {
    roles = List.copyOf(roles);
  }

  public static Principal of(String id, String... roles) {
    return new Principal(id, List.of(roles), null);
  }

  public Principal withTenant(String tenant) {
    return new Principal(id, roles, tenant);
  }
}
