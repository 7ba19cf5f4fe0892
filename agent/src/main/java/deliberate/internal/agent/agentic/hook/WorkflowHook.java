package deliberate.internal.agent.agentic.hook;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.langchain4j.hook.ServiceInvocation;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import deliberate.internal.value.JavaValues;
import dev.langchain4j.agentic.planner.AgentInstance;
import dev.langchain4j.agentic.scope.ResultWithAgenticScope;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.service.AiServiceTokenStream;
import dev.langchain4j.service.MemoryId;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes the application's call of a workflow one run. A workflow inside it is one of its agents.
 */
public record WorkflowHook(AdapterServices services) implements Hook {
  private static final Outcome SUSPENDED = Outcome.unknown("The workflow was suspended");

  /** The call that is about to look for its memory id. */
  private static final ThreadLocal<@Nullable Start> STARTING = new ThreadLocal<>();

  private record Start(HookedCall call, AgentInvocation invocation, List<Object> inputs) {}

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    if (PrivateMembers.field(hooked.owner(), "agenticScope").get(hooked.self()) != null) {
      return;
    }
    List<Object> inputs = inputs(hooked.get(Method.class), hooked.find(Object[].class));
    AgentInvocation invocation = services.scopes().invocation(WorkflowHook.class);
    invocation.learn(scope -> scope.withTask(task(inputs)));
    STARTING.set(new Start(hooked, invocation, inputs));
    hooked.closeAtEnd(STARTING::remove);
    hooked.onThrow(
        error -> {
          if (error.getClass().getSimpleName().equals("AgenticSystemSuspendedException")) {
            invocation.end(SUSPENDED);
          } else {
            invocation.fail(error);
          }
        });
    hooked.onReturn(
        result -> {
          end(invocation, result);
          return result;
        });
  }

  private static void end(AgentInvocation invocation, @Nullable Object result)
      throws ReflectiveOperationException {
    if (result instanceof ResultWithAgenticScope<?> wrapped) {
      if (isSuspended(wrapped)) {
        invocation.end(SUSPENDED);
      } else {
        end(invocation, wrapped.result());
      }
    } else if (!(result instanceof AiServiceTokenStream stream
        && ServiceInvocation.endWith(stream, invocation))) {
      invocation.end(Outcome.success(JavaValues.summary(result)));
    }
  }

  private static boolean isSuspended(ResultWithAgenticScope<?> result) {
    try {
      return result.suspended();
    } catch (NoSuchMethodError olderRelease) {
      return false;
    }
  }

  /** What the application passed for the agents to read. An untyped workflow takes it as a map. */
  private static List<Object> inputs(Method method, @Nullable Object @Nullable [] args) {
    List<Object> inputs = new ArrayList<>();
    Parameter[] parameters = method.getParameters();
    for (int i = 0; args != null && i < args.length; i++) {
      Object arg = args[i];
      if (arg instanceof Map<?, ?> named) {
        named.values().stream().filter(Objects::nonNull).forEach(inputs::add);
      } else if (arg != null
          && !(arg instanceof InvocationParameters)
          && !parameters[i].isAnnotationPresent(MemoryId.class)) {
        inputs.add(arg);
      }
    }
    return inputs;
  }

  private static String task(List<Object> inputs) {
    return inputs.stream().map(JavaValues::summary).collect(Collectors.joining("\n"));
  }

  /** Takes the memory id, which may come from a supplier, before any agent or planner runs. */
  public record Conversation(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      Start start = STARTING.get();
      if (start != null) {
        String workflow = ((AgentInstance) hooked.self()).name();
        hooked.onReturn(
            memoryId -> {
              begin(start, Objects.requireNonNullElse(workflow, "workflow"), memoryId);
              return memoryId;
            });
      }
    }

    private void begin(Start start, String workflow, @Nullable Object memoryId) {
      if (memoryId != null && !ServiceInvocation.isSubAgent(start.invocation.scope())) {
        start.invocation.learn(scope -> scope.withConversation(memoryId.toString()));
      }
      CallScope scope = start.invocation.scope();
      // From here on a prompt may hold what an agent wrote, even the supervisor's.
      start.call.closeAtEnd(services.scopes().enter(scope.forSubAgent(workflow)));
      start.inputs.forEach(input -> services.memory().told(scope, JavaValues.whole(input).text()));
    }
  }
}
