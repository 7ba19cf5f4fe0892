package deliberate.internal.agent.mcp.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.call.McpServer;
import deliberate.internal.json.Json;
import deliberate.internal.mcp.McpTools;
import io.modelcontextprotocol.json.McpJsonMapper;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one of the application's own servers says of itself and of its tools. */
record OwnTools(AdapterServices services, McpJsonMapper mapper, McpServer server) {
  private static final WeakIdentityMap<Object, McpServer> SERVERS = new WeakIdentityMap<>();

  /** For a hook on one of the SDK's servers. */
  static OwnTools of(AdapterServices services, HookedCall hooked)
      throws ReflectiveOperationException {
    McpServer server = SERVERS.get(hooked.self());
    if (server == null) {
      server = new McpServer(null);
      Object info = hooked.field("serverInfo");
      server.named(
          info == null ? null : PrivateMembers.method(info.getClass(), "name").invoke(info));
      SERVERS.put(hooked.self(), server);
    }
    return new OwnTools(services, (McpJsonMapper) hooked.field("jsonMapper"), server);
  }

  boolean areJudged() {
    return services.pins().rulesNeedDefinitions();
  }

  /** Notes one of the SDK's {@code Tool}s for the rules. */
  void note(Object tool) {
    services
        .pins()
        .screen(server, Json.object("tools", List.of(McpServerAdapter.json(mapper, tool))));
  }

  /** Notes a page of tools for the rules, and returns the one that the client gets. */
  Object listed(Object page, @Nullable Object params) {
    Map<String, @Nullable Object> json = McpServerAdapter.json(mapper, page);
    services.pins().screen(server, json);
    if (!services.capture().asks()) {
      return page;
    }
    boolean isFirst = !(params instanceof Map<?, ?> given && given.get("cursor") != null);
    return mapper.convertValue(new McpTools(services).offer(json, isFirst), page.getClass());
  }
}
