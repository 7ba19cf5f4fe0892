package deliberate.internal.call;

import deliberate.internal.journal.format.Sha256;
import deliberate.internal.json.Json;
import deliberate.internal.tool.Parameters;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An MCP server, and what this process last learned of its tools. */
public final class McpServer {
  private static final int MAX_TOOLS = 2_000;
  private static final int MAX_NAME = 200;

  /**
   * What tells one server from another. The name that a server gives itself plays no part.
   *
   * @param id a digest of the whole command or URL
   * @param label the program or URL alone, since arguments and queries may hold secrets
   */
  public record Address(String id, String label) {
    public static Address ofCommand(List<String> command) {
      return of(Json.write(command), command.get(0).replaceFirst(".*[/\\\\]", ""));
    }

    public static Address ofUrl(URI url) {
      String authority = String.valueOf(url.getRawAuthority()).replaceFirst(".*@", "");
      String label =
          (url.getScheme() + "://" + authority).toLowerCase(Locale.ROOT)
              + String.valueOf(url.getRawPath()).replaceFirst("/$", "");
      return of(url.getRawQuery() == null ? label : label + "?" + url.getRawQuery(), label);
    }

    public static Address of(String whole, String label) {
      return new Address(Sha256.hex(whole).substring(0, 32), label);
    }
  }

  /**
   * A tool as it was last listed.
   *
   * @param first a digest of the first definition that was seen
   * @param current a digest of the latest
   */
  public record Listed(
      Map<String, @Nullable Object> annotations,
      Parameters parameters,
      String first,
      String current) {}

  private final @Nullable Address address;
  private final Map<String, Listed> tools = new LinkedHashMap<>(16, 0.75f, true);
  private volatile String name = "";

  /** A server that is the application itself has no address, and is not pinned. */
  public McpServer(@Nullable Address address) {
    this.address = address;
  }

  public @Nullable Address address() {
    return address;
  }

  /** The name that it gives itself, or empty. */
  public String name() {
    return name;
  }

  public void named(@Nullable Object given) {
    if (given instanceof String text && !text.isEmpty()) {
      name = text.substring(0, Math.min(text.length(), MAX_NAME));
    }
  }

  public synchronized @Nullable Listed listed(String tool) {
    return tools.get(Sha256.hex(tool));
  }

  public synchronized void remember(String tool, Listed listed) {
    tools.put(Sha256.hex(tool), listed);
    if (tools.size() > MAX_TOOLS) {
      tools.remove(tools.keySet().iterator().next());
    }
  }
}
