package deliberate.internal.agent.embabel.hook;

import deliberate.api.Registration;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.run.CallScope;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import kotlin.jvm.functions.Function0;

/** Takes the scope along to the threads on which Embabel runs processes, prompts and tools. */
public record EmbabelAsyncHook(AdapterServices services) implements Hook {
  private static final ThreadLocal<BooleanSupplier> AWAITED =
      ThreadLocal.withInitial(() -> () -> true);

  /** False once Embabel has given up on this thread's work, which it does without stopping it. */
  static BooleanSupplier isAwaited() {
    return AWAITED.get();
  }

  @Override
  public void enter(HookedCall hooked) {
    Function0<?> block = hooked.get(Function0.class);
    CallScope current = services.scopes().current();
    CallScope scope = current != null ? current : services.scopes().here(EmbabelAsyncHook.class);
    AtomicBoolean givenUp = new AtomicBoolean();
    BooleanSupplier callerIsAwaited = isAwaited();
    Function0<?> inScope =
        () -> {
          BooleanSupplier before = isAwaited();
          AWAITED.set(() -> !givenUp.get() && callerIsAwaited.getAsBoolean());
          try (Registration unused = services.scopes().enter(scope)) {
            return block.invoke();
          } finally {
            AWAITED.set(before);
          }
        };
    hooked.replace(block, inScope);
    hooked.observeResult(CompletableFuture.class, future -> noteFailure(future, givenUp));
  }

  /** A timeout or a cancellation fails the future. */
  private static void noteFailure(CompletableFuture<?> future, AtomicBoolean failed) {
    var unused = future.whenComplete((value, error) -> failed.set(error != null));
  }
}
