package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.agent.weave.WeakIdentityMap;
import dev.langchain4j.service.tool.ToolExecutor;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the name that an MCP tool has on its server. As a hook, it follows that name into the
 * executors that the application's {@code toolWrapper} makes.
 */
public record McpToolNames(AdapterServices services) implements Hook {
  static final String PACKAGE = "dev.langchain4j.mcp.";

  private static final WeakIdentityMap<Object, String> WRAPPED = new WeakIdentityMap<>();

  @Override
  @SuppressWarnings("unchecked") // the builder's method takes nothing else
  public void enter(HookedCall hooked) {
    Function<ToolExecutor, ToolExecutor> own = hooked.find(Function.class);
    if (own != null) {
      UnaryOperator<ToolExecutor> noting =
          executor -> {
            ToolExecutor wrapper = own.apply(executor);
            String name = onServer(executor);
            if (name != null && wrapper != null) {
              WRAPPED.put(wrapper, name);
            }
            return wrapper;
          };
      hooked.replace(own, noting);
    }
  }

  /** Null if it is not known. The hook on the MCP client then judges the call under that name. */
  static @Nullable String onServer(Object executor) {
    if (!executor.getClass().getName().equals(PACKAGE + "McpToolExecutor")) {
      return WRAPPED.get(executor);
    }
    try {
      Object name = PrivateMembers.field(executor.getClass(), "fixedToolName").get(executor);
      return name instanceof Optional<?> fixed ? (String) fixed.orElse(null) : null;
    } catch (ReflectiveOperationException otherVersion) {
      return null;
    }
  }
}
