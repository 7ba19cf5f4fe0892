package deliberate.internal.agent.mcp;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.call.McpServer;
import deliberate.internal.call.McpServer.Address;
import java.lang.reflect.Field;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the server behind an MCP client of the SDK or of LangChain4j. No transport tells its
 * address, so this reads their fields.
 */
public final class McpClients {
  /** From a framework's tool or a sync client, one step towards the transport. */
  private static final List<String> LINKS =
      List.of("mcpClient", "mcpSession", "delegate", "transport");

  private static final int MAX_STEPS = 8;
  private static final WeakIdentityMap<Object, McpServer> KNOWN = new WeakIdentityMap<>();

  /** By transport, for those that keep no command. */
  private static final WeakIdentityMap<Object, Object> COMMANDS = new WeakIdentityMap<>();

  private McpClients() {}

  /** Notes the SDK's {@code ServerParameters} that a transport has started its server with. */
  public static void started(Object transport, Object parameters) {
    COMMANDS.put(transport, parameters);
  }

  /** The server of a tool, a client, or a client's session. */
  public static McpServer serverOf(AdapterServices services, Object user) {
    McpServer server = KNOWN.get(user);
    if (server == null) {
      server = services.pins().server(find(services, user));
      KNOWN.put(user, server);
    }
    return server;
  }

  private static Address find(AdapterServices services, Object user) {
    Object last = user;
    try {
      for (int steps = 0; steps < MAX_STEPS; steps++) {
        Object next = first(last, LINKS);
        if (next == null) {
          break;
        }
        last = next;
      }
      Address address = addressOf(last);
      if (address != null) {
        return address;
      }
    } catch (ReflectiveOperationException | RuntimeException otherVersion) {
      // It is then a transport that we do not know.
    }
    String type = last.getClass().getName();
    services
        .notices()
        .warnOnce(
            "mcp address " + type,
            "the command or URL behind the MCP transport "
                + type
                + " cannot be read, so all servers that use it share one set of pinned tools");
    return Address.of(type, type);
  }

  private static @Nullable Address addressOf(Object transport) throws ReflectiveOperationException {
    if (field(transport, "command") instanceof List<?> words) {
      return Address.ofCommand(words.stream().map(String::valueOf).toList());
    }
    Object noted = COMMANDS.get(transport);
    Object parameters = noted == null ? field(transport, "params") : noted;
    if (parameters != null && field(parameters, "args") instanceof List<?> arguments) {
      List<String> command = new ArrayList<>(List.of(String.valueOf(field(parameters, "command"))));
      arguments.forEach(argument -> command.add(String.valueOf(argument)));
      return Address.ofCommand(command);
    }
    Object url = first(transport, List.of("url", "sseUrl", "sseEndpoint", "endpoint"));
    if (url == null) {
      return null;
    }
    URI whole = URI.create(url.toString());
    // Spring's transports keep the start of the URL in their WebClient.
    Object web = field(transport, "webClient");
    Object builder = web == null ? null : field(web, "uriBuilderFactory");
    if (builder != null) {
      var expand = builder.getClass().getMethod("expand", String.class, Object[].class);
      whole = (URI) expand.invoke(builder, url.toString(), new Object[0]);
    } else if (field(transport, "baseUri") instanceof URI base) {
      whole = base.resolve(whole);
    }
    return whole.isAbsolute() ? Address.ofUrl(whole) : null;
  }

  private static @Nullable Object first(Object owner, List<String> names)
      throws IllegalAccessException {
    for (String name : names) {
      Object value = field(owner, name);
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  private static @Nullable Object field(Object owner, String name) throws IllegalAccessException {
    Field field = PrivateMembers.optionalField(owner.getClass(), name);
    return field == null ? null : field.get(owner);
  }
}
