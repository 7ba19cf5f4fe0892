package deliberate.internal.provider;

import deliberate.internal.provider.ModelException.Kind;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a model is served, and as whom to ask.
 *
 * @param unsetKey the variable that should have held the key, if the server needs one
 * @param headers those that name the key's account
 */
public record ModelServer(
    URI base, @Nullable String key, @Nullable String unsetKey, Map<String, String> headers) {
  public ModelServer {
    key = key == null ? null : key.strip();
    if (key != null && !key.matches("[!-~]+")) {
      throw new ModelException(
          Kind.VALIDATION, "the API key is blank or has a character that no header can carry");
    }
  }

  static URI base(String url) {
    try {
      URI base = new URI(url.strip().replaceFirst("/+$", ""));
      if (base.getHost() != null
          && base.getQuery() == null
          && base.getFragment() == null
          && String.valueOf(base.getScheme()).matches("(?i)https?")) {
        return base;
      }
    } catch (URISyntaxException e) {
      // Reported below, without the text: it may hold a password.
    }
    throw new ModelException(
        Kind.VALIDATION, "a provider's base URL must look like http://localhost:11434/v1");
  }

  /** The host and port, and nothing secret. */
  @Override
  public String toString() {
    return base.getHost() + (base.getPort() < 0 ? "" : ":" + base.getPort());
  }
}
