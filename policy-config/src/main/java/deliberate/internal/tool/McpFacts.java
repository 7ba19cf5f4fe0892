package deliberate.internal.tool;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an MCP server says of itself and of one tool. None of it is verified.
 *
 * @param server the name that the server gives itself, or empty
 */
public record McpFacts(String server, Map<String, @Nullable Object> annotations) {
  public static final McpFacts NONE = new McpFacts("", Map.of());

  /** Every hint that MCP defines, and none of them claimed. */
  public static final Map<String, @Nullable Object> NO_CLAIMS =
      Map.of(
          "readOnlyHint",
          false,
          "destructiveHint",
          false,
          "idempotentHint",
          false,
          "openWorldHint",
          false);

  private static final ToolTraits READ_ONLY = new ToolTraits(ToolTraits.Kind.READ, false);
  private static final ToolTraits DESTRUCTIVE = new ToolTraits(ToolTraits.Kind.DESTRUCTIVE, false);

  /** Whether a server's hint gave these traits, and not the config. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean gave(ToolTraits traits) {
    return traits == READ_ONLY || traits == DESTRUCTIVE;
  }

  public boolean claims(String hint) {
    return Boolean.TRUE.equals(annotations.get(hint));
  }

  /** The traits of a tool that the config does not list. */
  public ToolTraits traits(boolean trusted) {
    if (claims("readOnlyHint") && trusted) {
      return READ_ONLY;
    }
    return claims("destructiveHint") ? DESTRUCTIVE : ToolTraits.DEFAULT;
  }
}
