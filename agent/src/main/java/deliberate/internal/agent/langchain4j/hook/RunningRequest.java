package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.call.Call;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.gate.AdmittedCall;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A request that one layer has admitted and is handing to the next: from a dispatcher to an
 * executor, from a decorator to the executor that it wraps, or from there to an MCP client.
 *
 * @param runner the executor or MCP client that this layer runs
 * @param call as the gate judged it
 */
record RunningRequest(Object runner, Call call, AdmittedCall admitted) {
  private record OnThread(ToolExecutionRequest request, RunningRequest running) {}

  private static final ThreadLocal<@Nullable OnThread> CURRENT = new ThreadLocal<>();

  /** For a decorator that runs its executor on another thread, as a timeout does. */
  private static final WeakIdentityMap<ToolExecutionRequest, RunningRequest> SHARED =
      new WeakIdentityMap<>();

  /** The layer that hands on this very request, or the same call under its server's name. */
  @SuppressWarnings("ReferenceEquality")
  static @Nullable RunningRequest handingOn(ToolExecutionRequest request) {
    OnThread outer = CURRENT.get();
    if (outer == null) {
      return SHARED.get(request);
    }
    String serverName = outer.running.call.serverName();
    boolean renamed =
        serverName != null
            && serverName.equals(request.name())
            && outer.running.runner.getClass().getName().startsWith(McpToolNames.PACKAGE)
            && Objects.equals(outer.request.arguments(), request.arguments());
    return renamed || outer.request == request ? outer.running : SHARED.get(request);
  }

  /** Lets the next layer on this thread find it, until the hooked method ends. */
  void keepOnThread(HookedCall hooked, ToolExecutionRequest request) {
    OnThread outer = CURRENT.get();
    CURRENT.set(new OnThread(request, this));
    hooked.closeAtEnd(() -> CURRENT.set(outer));
  }

  /** Lets any thread find it until the call ends. Returns the format to run the call with. */
  ResultFormat share(
      HookedCall hooked, ToolExecutionRequest request, ResultFormat format, boolean isAsync) {
    SHARED.put(request, this);
    if (!isAsync) {
      hooked.closeAtEnd(() -> SHARED.remove(request));
      return format;
    }
    return new ResultFormat() {
      @Override
      public ToolResult read(@Nullable Object result) throws ReflectiveOperationException {
        SHARED.remove(request);
        return format.read(result);
      }

      @Override
      public ToolResult readError(Throwable thrown) {
        SHARED.remove(request);
        return format.readError(thrown);
      }

      @Override
      public @Nullable Object write(ToolResult replacement, @Nullable Object original)
          throws ReflectiveOperationException {
        return format.write(replacement, original);
      }
    };
  }
}
