package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.mcp.McpClients;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.call.McpServer;
import dev.langchain4j.service.tool.ToolExecutor;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds an MCP tool's server, and its name there. As a hook, it follows both into the executors
 * that the application's {@code toolWrapper} makes.
 */
public record McpToolNames(AdapterServices services) implements Hook {
  static final String PACKAGE = "dev.langchain4j.mcp.";

  private static final WeakIdentityMap<Object, Wrapped> WRAPPED = new WeakIdentityMap<>();

  private record Wrapped(@Nullable String name, @Nullable McpServer server) {}

  @Override
  @SuppressWarnings("unchecked") // the builder's method takes nothing else
  public void enter(HookedCall hooked) {
    Function<ToolExecutor, ToolExecutor> own = hooked.find(Function.class);
    if (own != null) {
      UnaryOperator<ToolExecutor> noting =
          executor -> {
            ToolExecutor wrapper = own.apply(executor);
            if (wrapper != null) {
              WRAPPED.put(wrapper, new Wrapped(onServer(executor), server(services, executor)));
            }
            return wrapper;
          };
      hooked.replace(own, noting);
    }
  }

  /** Null unless this executor or client is known to be an MCP server's. */
  static @Nullable McpServer server(AdapterServices services, Object runner) {
    String type = runner.getClass().getName();
    if (type.equals(PACKAGE + "McpToolExecutor")
        || type.equals(PACKAGE + "client.DefaultMcpClient")) {
      return McpClients.serverOf(services, runner);
    }
    Wrapped wrapped = WRAPPED.get(runner);
    return wrapped == null ? null : wrapped.server();
  }

  /** Null if it is not known. The hook on the MCP client then judges the call under that name. */
  static @Nullable String onServer(Object executor) {
    if (!executor.getClass().getName().equals(PACKAGE + "McpToolExecutor")) {
      Wrapped wrapped = WRAPPED.get(executor);
      return wrapped == null ? null : wrapped.name();
    }
    try {
      Object name = PrivateMembers.field(executor.getClass(), "fixedToolName").get(executor);
      return name instanceof Optional<?> fixed ? (String) fixed.orElse(null) : null;
    } catch (ReflectiveOperationException otherVersion) {
      return null;
    }
  }
}
