package deliberate.internal.console.oidc;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The means to ask the provider about someone again.
 *
 * @param expires when the sign-in's ID token does, which ends a session that cannot be refreshed
 */
public record ProviderTokens(String access, @Nullable String refresh, Instant expires) {
  @Override
  public String toString() {
    return "ProviderTokens[]";
  }
}
