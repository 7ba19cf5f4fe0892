package deliberate.internal.agent.mcp.hook;

import deliberate.api.Registration;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.Join;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.engine.Engine;
import deliberate.internal.run.Scope;
import io.modelcontextprotocol.server.McpServerFeatures;
import io.modelcontextprotocol.server.McpStatelessServerFeatures;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import java.util.function.BiFunction;

/**
 * Follows a call to the thread where the SDK runs a sync tool, so that what the tool does there is
 * inside the call: a guarded method is not judged twice, and a nested call has its parent.
 */
public final class SyncTools implements Hook {
  private final Engine engine;
  private final WeakIdentityMap<CallToolRequest, Scope> handedOver = new WeakIdentityMap<>();

  public SyncTools(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void enter(Join join) {
    // Before 1.0 the record has a third part, and this constructor takes another kind of handler.
    if (join.owner().getRecordComponents().length != 2) {
      return;
    }
    if (join.args()[0] instanceof McpServerFeatures.SyncToolSpecification sync) {
      join.replace(
          sync,
          new McpServerFeatures.SyncToolSpecification(sync.tool(), inside(sync.callHandler())));
    } else if (join.args()[0] instanceof McpStatelessServerFeatures.SyncToolSpecification sync) {
      join.replace(
          sync,
          new McpStatelessServerFeatures.SyncToolSpecification(
              sync.tool(), inside(sync.callHandler())));
    }
    join.onReturn(
        made -> {
          if (made instanceof McpServerFeatures.AsyncToolSpecification async) {
            return new McpServerFeatures.AsyncToolSpecification(
                async.tool(), handingOver(async.callHandler()));
          }
          return made instanceof McpStatelessServerFeatures.AsyncToolSpecification async
              ? new McpStatelessServerFeatures.AsyncToolSpecification(
                  async.tool(), handingOver(async.callHandler()))
              : made;
        });
  }

  private <C, R> BiFunction<C, CallToolRequest, R> handingOver(
      BiFunction<C, CallToolRequest, R> tool) {
    return (context, request) -> {
      Scope scope = engine.scopes().current();
      if (scope != null) {
        handedOver.put(request, scope);
      }
      return tool.apply(context, request);
    };
  }

  private <C, R> BiFunction<C, CallToolRequest, R> inside(BiFunction<C, CallToolRequest, R> tool) {
    return (context, request) -> {
      Scope scope = handedOver.get(request);
      try (Registration unused = scope == null ? null : engine.scopes().enter(scope)) {
        return tool.apply(context, request);
      }
    };
  }
}
