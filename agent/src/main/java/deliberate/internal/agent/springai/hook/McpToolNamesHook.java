package deliberate.internal.agent.springai.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;

/**
 * Learns what an MCP tool is called on its server. Spring AI shows a model {@code void-invoice} as
 * {@code void_invoice}, and a second server's {@code refund} as {@code alt_1_refund}.
 */
public record McpToolNamesHook(AdapterServices services) implements Hook {
  /** By callback, which has no {@code equals} of its own. */
  private static final Map<Object, Names> NAMES = new WeakHashMap<>();

  private record Names(String shown, String onServer) {}

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    synchronized (NAMES) {
      if (!NAMES.containsKey(hooked.self())) {
        String onServer = ((McpSchema.Tool) hooked.field("tool")).name();
        NAMES.put(hooked.self(), new Names((String) hooked.field("prefixedToolName"), onServer));
      }
    }
  }

  /** A callback that shows a renamed tool's name is taken for a decorator of that tool. */
  static @Nullable String serverName(ToolCallback callback, String shown) {
    if (callback instanceof MethodToolCallback || callback instanceof FunctionToolCallback) {
      return null;
    }
    synchronized (NAMES) {
      Names own = NAMES.isEmpty() ? null : NAMES.get(callback);
      if (own != null) {
        return own.onServer();
      }
      for (Names names : NAMES.values()) {
        if (names.shown().equals(shown) && !names.onServer().equals(shown)) {
          return names.onServer();
        }
      }
      return null;
    }
  }
}
