package deliberate.internal.agent.springai.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.mcp.McpClients;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.Call;
import deliberate.internal.call.McpServer;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;

/**
 * Learns an MCP tool's server, and its name there. Spring AI shows a model {@code void-invoice} as
 * {@code void_invoice}, and a second server's {@code refund} as {@code alt_1_refund}.
 */
public record McpToolNamesHook(AdapterServices services) implements Hook {
  /** By callback, which has no {@code equals} of its own. */
  private static final Map<Object, Names> NAMES = new WeakHashMap<>();

  record Names(String shown, String onServer, McpServer server) {}

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    synchronized (NAMES) {
      if (!NAMES.containsKey(hooked.self())) {
        String onServer = ((McpSchema.Tool) hooked.field("tool")).name();
        NAMES.put(
            hooked.self(),
            new Names(
                (String) hooked.field("prefixedToolName"),
                onServer,
                McpClients.serverOf(services, hooked.self())));
      }
    }
  }

  /** Adds the server of an MCP tool, and its name there. */
  static Call describe(Call call, ToolCallback callback) {
    Names names = find(callback, call.tool());
    return names == null ? call : call.withServerName(names.onServer()).on(names.server());
  }

  /** A callback that shows an MCP tool's name is taken for a decorator of that tool. */
  static @Nullable Names find(ToolCallback callback, String shown) {
    if (callback instanceof MethodToolCallback || callback instanceof FunctionToolCallback) {
      return null;
    }
    synchronized (NAMES) {
      Names own = NAMES.isEmpty() ? null : NAMES.get(callback);
      if (own != null) {
        return own;
      }
      Names found = null;
      for (Names names : NAMES.values()) {
        if (names.shown().equals(shown) && (found == null || found.onServer().equals(shown))) {
          found = names;
        }
      }
      return found;
    }
  }
}
