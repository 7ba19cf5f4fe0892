package deliberate.internal.pin;

import deliberate.internal.call.McpServer;
import deliberate.internal.json.Json;
import deliberate.internal.store.StoredFields;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The stored state of one server's tool.
 *
 * @param serverName the name that the server last gave itself
 * @param first a digest of the first definition that was seen
 * @param pinned the first definition, or the last that someone accepted
 * @param seen the one that was listed last
 */
public record ToolPin(
    McpServer.Address server,
    String serverName,
    String tool,
    String first,
    ToolDefinition pinned,
    ToolDefinition seen) {

  public boolean isChanged() {
    return !pinned.digest().equals(seen.digest());
  }

  public List<ToolDefinition.Difference> differences() {
    return pinned.differencesTo(seen);
  }

  /** The start of the server's id, by which a person picks one of several. */
  public String shortServerId() {
    return server.id().substring(0, 8);
  }

  /** As commands print it and events record it. */
  public Map<String, Object> describe() {
    return Json.object(
        "tool", tool,
        "state", isChanged() ? "changed" : "pinned",
        "server", server.label(),
        "server_id", shortServerId(),
        "server_name", serverName,
        "pinned", pinned.digest(),
        "seen", seen.digest(),
        "differences",
            differences().stream()
                .map(
                    one ->
                        Json.object(
                            "path", one.path(), "before", one.before(), "after", one.after()))
                .toList());
  }

  ToolPin listedAs(String name, ToolDefinition latest) {
    return new ToolPin(server, name.isEmpty() ? serverName : name, tool, first, pinned, latest);
  }

  ToolPin accepted() {
    return new ToolPin(server, serverName, tool, first, seen, seen);
  }

  String toJson() {
    return StoredFields.document(
        "server",
        server.id(),
        "label",
        server.label(),
        "server_name",
        serverName,
        "tool",
        tool,
        "first",
        first,
        "pinned",
        stored(pinned),
        "seen",
        isChanged() ? stored(seen) : null);
  }

  static ToolPin parse(String key, String stored) {
    StoredFields fields = StoredFields.parse(key, stored);
    fields.required("pinned", Map.class);
    ToolDefinition pinned = definition(Objects.requireNonNull(fields.optionalObject("pinned")));
    StoredFields seen = fields.optionalObject("seen");
    return new ToolPin(
        new McpServer.Address(fields.text("server"), fields.text("label")),
        fields.text("server_name"),
        fields.text("tool"),
        fields.text("first"),
        pinned,
        seen == null ? pinned : definition(seen));
  }

  /** The fields are text, so that a schema of the greatest depth can be read back. */
  private static Map<String, Object> stored(ToolDefinition definition) {
    return Json.object(
        "digest", definition.digest(),
        "fields", Json.write(definition.fields()),
        "whole", definition.isWhole());
  }

  private static ToolDefinition definition(StoredFields stored) {
    return new ToolDefinition(
        stored.text("digest"),
        Objects.requireNonNullElse(stored.optionalEmbedded("fields"), Map.of()),
        stored.flag("whole"));
  }
}
