package deliberate.internal.cli.proxy;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.McpServer;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonMembers;
import deliberate.internal.mcp.McpTools;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads a server's answers for its name and its tools. It goes by what an answer holds and not by
 * its id, since clients differ in which ids they take for equal.
 */
record ListedTools(AdapterServices services, McpServer server) {
  /**
   * Returns what the client gets in place of the message, or null to pass it on.
   *
   * @param isFirstPage null unless this answers a {@code tools/list} that we saw
   */
  @Nullable String screen(JsonMembers message, @Nullable String id, @Nullable Boolean isFirstPage) {
    JsonMembers members = message.inside("result");
    boolean lists = members.has("tools") || (isFirstPage != null && !message.has("error"));
    // Most clients take the last of two results, and we would read the first.
    boolean isAmbiguous =
        Collections.frequency(message.keys(), "result") > 1
            || (message.has("result") && message.fault() != null);
    if (!lists && !isAmbiguous && !members.has("serverInfo") && !members.has("supportedVersions")) {
      return null;
    }
    Map<String, @Nullable Object> result = Json.asObject(message.largeValue("result"));
    if (result == null || isAmbiguous) {
      return unreadable(id);
    }
    Map<String, @Nullable Object> screened = services.pins().screen(server, result);
    if (isFirstPage != null && services.capture().asks()) {
      screened =
          new McpTools(services).offer(Objects.requireNonNullElse(screened, result), isFirstPage);
    }
    return screened == null ? null : message.with("result", Json.write(screened));
  }

  private @Nullable String unreadable(@Nullable String id) {
    String cause =
        "An answer of the MCP server cannot be read, so no tool in it is checked against its pin";
    services.notices().warnOnce("unreadable list", cause);
    return services.pins().holdsChanges()
        ? JsonRpc.failure(String.valueOf(id), cause) + "\n"
        : null;
  }
}
