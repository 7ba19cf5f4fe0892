package deliberate.internal.pin;

import deliberate.internal.call.McpServer;
import deliberate.internal.config.Config;
import deliberate.internal.config.McpConfig;
import deliberate.internal.json.Json;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.store.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks the tools that MCP servers list, and the calls to them, against their pins. */
public final class ToolPins {
  private static final int MAX_SERVERS = 100;

  /** Where pins only warn, an outage may delay one request this often. */
  private static final long RETRY_NANOS = Duration.ofSeconds(30).toNanos();

  private final PinStore pins;
  private final Supplier<Config> config;
  private final RedactedWarnings warnings;
  private final Map<McpServer.Address, McpServer> servers = new LinkedHashMap<>(16, 0.75f, true);
  private volatile long retryAt = System.nanoTime();

  public ToolPins(PinStore pins, Supplier<Config> config, RedactedWarnings warnings) {
    this.pins = pins;
    this.config = config;
    this.warnings = warnings;
  }

  public synchronized McpServer server(McpServer.Address address) {
    McpServer server = servers.computeIfAbsent(address, McpServer::new);
    if (servers.size() > MAX_SERVERS) {
      servers.remove(servers.keySet().iterator().next());
    }
    return server;
  }

  /** Whether a changed definition is kept from the model, and its tool from running. */
  public boolean holdsChanges() {
    Config now = config.get();
    return now.mcp().pin() == McpConfig.Pin.HOLD && now.mode() == Config.Mode.ENFORCE;
  }

  /** Packs read a tool's hints, and approvals are bound to its definition, so any rule counts. */
  public boolean rulesNeedDefinitions() {
    return !config.get().policy().allowsEverything();
  }

  /** For a call through a client whose lists no hook sees. */
  public void warnOfUnseen(String client) {
    Config now = config.get();
    if (now.mcp().pin() != McpConfig.Pin.OFF || now.policy().readsMcpFacts()) {
      warnings.once(
          "unseen " + client,
          "the tools of %s are not pinned, and rules see no `server` or `annotations` for them; put `deliberate mcp` or `deliberate proxy` in front of their servers"
              .formatted(client));
    }
  }

  /**
   * Learns from any result of a server: its name, and the tools that it lists. Returns what the
   * client gets in its place, or null to pass it on.
   */
  public @Nullable Map<String, @Nullable Object> screen(
      McpServer server, Map<String, @Nullable Object> result) {
    server.named(Json.at(result, "serverInfo", "name"));
    server.named(Json.at(result, "_meta", "io.modelcontextprotocol/serverInfo", "name"));
    if (!(result.get("tools") instanceof List<?> listed)) {
      return null;
    }
    List<@Nullable Object> shown = new ArrayList<>();
    for (Object item : listed) {
      Map<String, @Nullable Object> tool = Json.asObject(item);
      Object screened =
          tool == null ? item : screen(server, String.valueOf(tool.get("name")), tool);
      if (screened != null || item == null) {
        shown.add(screened);
      }
    }
    if (shown.equals(listed)) {
      return null;
    }
    Map<String, @Nullable Object> changed = new LinkedHashMap<>(result);
    changed.put("tools", shown);
    // A client that kept this list would not see a definition once it is accepted.
    changed.replace("ttlMs", 0);
    return changed;
  }

  /**
   * Brings what is known of a tool up to date, since other processes list and accept too. Returns
   * its pin if its calls must be refused.
   *
   * @throws StoreException if changes are held, and the pin cannot be read
   */
  public @Nullable ToolPin checkCall(McpServer server, String tool) {
    McpServer.Address address = server.address();
    ToolPin pin = address == null ? null : fromStore(() -> pins.find(address, tool));
    if (pin == null) {
      return null;
    }
    remember(server, pin);
    return pin.isChanged() && holdsChanges() ? pin : null;
  }

  /** Whether the gate will refuse a call of this tool for the sake of its pin. */
  public boolean stops(McpServer server, String tool) {
    try {
      return holdsChanges() && checkCall(server, tool) != null;
    } catch (StoreException outage) {
      return true;
    }
  }

  /** Null if the tool cannot be shown. */
  private @Nullable Map<String, @Nullable Object> screen(
      McpServer server, String name, Map<String, @Nullable Object> tool) {
    ToolDefinition listed = ToolDefinition.of(tool);
    McpServer.Address address = server.address();
    ToolPin pin;
    try {
      pin =
          address == null ? null : fromStore(() -> pins.see(address, server.name(), name, listed));
    } catch (StoreException e) {
      warnings.accept(
          "MCP tools are left out of a list, since their pins cannot be read: " + e.getMessage());
      return null;
    }
    if (pin == null) {
      McpServer.Listed known = server.listed(name);
      String first = known == null ? listed.digest() : known.first();
      server.remember(
          name,
          new McpServer.Listed(listed.annotations(), listed.parameters(), first, listed.digest()));
      return tool;
    }
    remember(server, pin);
    if (!pin.isChanged()) {
      return tool;
    }
    warnings.once(
        "changed " + pin.server().id() + listed.digest(),
        "the MCP server %s has changed the definition of %s%s; `deliberate tools list` shows how, and `deliberate tools accept NAME` accepts it"
            .formatted(
                pin.server().label(),
                Json.write(name),
                holdsChanges() ? ", so its calls are refused" : ""));
    if (!holdsChanges()) {
      return tool;
    }
    return pin.pinned().isWhole() ? pin.pinned().inPlaceOf(tool) : null;
  }

  private @Nullable ToolPin fromStore(Supplier<@Nullable ToolPin> work) {
    if (holdsChanges()) {
      return work.get();
    }
    if (config.get().mcp().pin() == McpConfig.Pin.OFF || System.nanoTime() - retryAt < 0) {
      return null;
    }
    try {
      return work.get();
    } catch (StoreException e) {
      retryAt = System.nanoTime() + RETRY_NANOS;
      warnings.accept("a change to an MCP tool may be missed: " + e.getMessage());
      return null;
    }
  }

  private static void remember(McpServer server, ToolPin pin) {
    if (server.name().isEmpty()) {
      server.named(pin.serverName());
    }
    ToolDefinition seen = pin.seen();
    server.remember(
        pin.tool(),
        new McpServer.Listed(seen.annotations(), seen.parameters(), pin.first(), seen.digest()));
  }
}
