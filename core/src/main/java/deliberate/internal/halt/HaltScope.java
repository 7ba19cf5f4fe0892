package deliberate.internal.halt;

import deliberate.internal.json.Json;
import deliberate.internal.tool.ToolNames;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The calls that a halt stops: those that fit each part that is given.
 *
 * @param service the label of that name
 * @param tool a name, in which {@code *} stands for any text
 * @param principal a user's id
 */
public record HaltScope(
    @Nullable String service, @Nullable String tool, @Nullable String principal) {
  public static final HaltScope ALL = new HaltScope(null, null, null);

  public HaltScope {
    service = service == null ? null : service.strip();
    tool = tool == null ? null : tool.strip();
    principal = principal == null ? null : principal.strip();
  }

  public boolean isAll() {
    return service == null && tool == null && principal == null;
  }

  public boolean coversService(@Nullable String label) {
    return service == null || isSame(service, label);
  }

  /** A tool is known by the name that the model sees, and by the one on its server. */
  public boolean covers(String called, @Nullable String serverName, @Nullable String user) {
    return (principal == null || isSame(principal, user))
        && (coversTool(called) || (serverName != null && coversTool(serverName)));
  }

  /** The parts that are given, by name. */
  public Map<String, Object> json() {
    return Json.object("service", service, "tool", tool, "principal", principal);
  }

  /** As in "calls of refund for ann in billing". */
  public String calls() {
    return (isAll() ? "all calls" : "calls")
        + (tool == null ? "" : " of " + tool)
        + (principal == null ? "" : " for " + principal)
        + (service == null ? "" : " in " + service);
  }

  /** The command that ends such a halt. */
  public String unhaltCommand() {
    StringBuilder command = new StringBuilder("deliberate unhalt");
    json().forEach((part, value) -> command.append(" --" + part + " " + quoted(value.toString())));
    return command.toString();
  }

  boolean isSameAs(HaltScope other) {
    return isSame(service, other.service)
        && isSame(tool, other.tool)
        && isSame(principal, other.principal);
  }

  private boolean coversTool(String name) {
    return tool == null
        || new ToolNames(
                Stream.of(tool.toLowerCase(Locale.ROOT).split(",")).map(String::strip).toList())
            .matches(name.toLowerCase(Locale.ROOT));
  }

  /** A name typed in a hurry must still stop its calls, so letter case does not count. */
  private static boolean isSame(@Nullable String one, @Nullable String other) {
    return (one == null || other == null)
        ? (one == null && other == null)
        : one.equalsIgnoreCase(other.strip());
  }

  private static String quoted(String word) {
    return word.matches("[\\w.@:/-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
