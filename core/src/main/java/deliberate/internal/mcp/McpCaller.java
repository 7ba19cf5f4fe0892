package deliberate.internal.mcp;

import deliberate.api.Principal;
import org.jspecify.annotations.Nullable;

/**
 * Who sent an MCP message, as far as can be told. Callers that are equal cannot be told apart.
 *
 * @param credential a digest of the {@code Authorization} header
 */
public record McpCaller(
    @Nullable String session, @Nullable Principal principal, @Nullable String credential) {

  /** The header counts only where nothing else names the caller, since tokens get renewed. */
  public static McpCaller of(
      @Nullable String session, @Nullable Principal principal, @Nullable String authorization) {
    boolean named = session != null || principal != null;
    return new McpCaller(session, principal, named ? null : McpCall.digest(authorization));
  }
}
