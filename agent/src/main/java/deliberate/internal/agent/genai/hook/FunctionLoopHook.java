package deliberate.internal.agent.genai.hook;

import com.google.genai.types.Candidate;
import com.google.genai.types.Content;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.GenerateContentResponse;
import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A request in which the SDK runs functions by itself is one run, through all its rounds. */
public final class FunctionLoopHook implements Hook {
  /** By a loop's own map of functions, which each of its rounds is handed, on whichever thread. */
  private static final WeakIdentityMap<Object, CallScope> LOOPS = new WeakIdentityMap<>();

  private final AdapterServices services;
  private final Method isDisabled = ofSdk("shouldDisableAfc");
  private final Method unfitTools = ofSdk("findAfcIncompatibleToolIndexes");

  public FunctionLoopHook(AdapterServices services) throws ReflectiveOperationException {
    this.services = services;
  }

  private static Method ofSdk(String name) throws ReflectiveOperationException {
    return PrivateMembers.method(
        Class.forName("com.google.genai.AfcUtil"), name, GenerateContentConfig.class);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // the caller keeps the future that the SDK made
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    if (!runsFunctions(hooked.find(GenerateContentConfig.class))) {
      return;
    }
    AgentInvocation invocation = services.scopes().invocation(hooked.owner());
    for (Object message : hooked.get(List.class)) {
      if (message instanceof Content content && !GeminiContents.isFromModel(content)) {
        invocation.learn(scope -> scope.withTask(GeminiContents.text(content)));
      }
    }
    hooked.closeAtEnd(services.scopes().enter(invocation.scope()));
    hooked.onThrow(invocation::fail);
    hooked.observeResult(
        Object.class,
        answer -> {
          if (answer instanceof CompletableFuture<?> pending) {
            pending.whenComplete((later, error) -> end(invocation, later, error));
          } else {
            end(invocation, answer, null);
          }
        });
  }

  private boolean runsFunctions(@Nullable GenerateContentConfig config)
      throws ReflectiveOperationException {
    return GeminiDeclarations.tools(config).stream()
            .anyMatch(tool -> !tool.functions().orElse(List.of()).isEmpty())
        && ((List<?>) unfitTools.invoke(null, config)).isEmpty()
        && !(Boolean) isDisabled.invoke(null, config);
  }

  private static void end(
      AgentInvocation invocation, @Nullable Object answer, @Nullable Throwable error) {
    invocation.fail(error);
    if (answer instanceof GenerateContentResponse response) {
      var first = response.candidates().orElse(List.of()).stream().findFirst();
      invocation.end(
          Outcome.success(GeminiContents.text(first.flatMap(Candidate::content).orElse(null))));
    }
  }

  /** The loop makes its map of functions, still on the thread that asked. */
  public record Functions(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      hooked.observeResult(
          Map.class,
          functions -> {
            // Every empty map is the same object.
            if (!functions.isEmpty()) {
              LOOPS.put(functions, services.scopes().here(hooked.owner()));
            }
          });
    }
  }

  /** The loop asks the model again, or runs an answer's calls. */
  public record Round(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      CallScope scope = LOOPS.get(hooked.find(Map.class));
      if (scope != null) {
        hooked.closeAtEnd(services.scopes().enter(scope));
      }
    }
  }
}
