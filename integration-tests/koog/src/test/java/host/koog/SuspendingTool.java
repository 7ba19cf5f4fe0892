package host.koog;

import ai.koog.agents.core.tools.Tool;
import ai.koog.agents.core.tools.ToolDescriptor;
import ai.koog.agents.core.tools.ToolRegistry;
import ai.koog.agents.core.tools.ToolRegistryBuilder;
import ai.koog.serialization.TypeToken;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.Shop;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import kotlin.coroutines.Continuation;
import kotlinx.coroutines.future.FutureKt;

/** One of the shop's tools as a class. It suspends, and does its work on another thread. */
public class SuspendingTool extends Tool<SuspendingTool.Args, String> {
  public record Args(String order, Double amount, String target) {}

  private SuspendingTool(ToolDescriptor descriptor, Map<String, String> metadata) {
    super(TypeToken.of(Args.class), TypeToken.of(String.class), descriptor, metadata);
  }

  /** Hands its superclass only what follows a slash in the order. */
  private static final class Rewriting extends SuspendingTool {
    Rewriting(ToolDescriptor descriptor) {
      super(descriptor, Map.of());
    }

    @Override
    public Object execute(Args args, Continuation<? super String> caller) {
      return super.execute(
          new Args(args.order().replaceAll(".*/", ""), args.amount(), null), caller);
    }
  }

  static ToolRegistry all() {
    return all(Map.of());
  }

  static ToolRegistry all(Map<String, String> metadata) {
    return all(descriptor -> new SuspendingTool(descriptor, metadata));
  }

  static ToolRegistry rewriting() {
    return all(Rewriting::new);
  }

  private static ToolRegistry all(Function<ToolDescriptor, SuspendingTool> make) {
    ToolRegistryBuilder tools = ToolRegistry.builder();
    new ShopTools().asTools().forEach(tool -> tools.tool(make.apply(tool.getDescriptor())));
    return tools.build();
  }

  @Override
  public Object execute(Args args, Continuation<? super String> caller) {
    String json = ScriptedModel.JSON.valueToTree(args).toString();
    Executor later = CompletableFuture.delayedExecutor(5, TimeUnit.MILLISECONDS);
    return FutureKt.await(
        CompletableFuture.supplyAsync(() -> Shop.call(getName(), json), later), caller);
  }
}
