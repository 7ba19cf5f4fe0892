package deliberate.internal.agent.agentic.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.langchain4j.hook.LangChain4jMessages;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.run.CallScope;
import deliberate.internal.value.JavaValues;
import dev.langchain4j.agentic.agent.AgentInvocationException;
import dev.langchain4j.agentic.internal.AgentInvocationArguments;
import dev.langchain4j.agentic.internal.AgentInvoker;
import dev.langchain4j.agentic.planner.AgenticSystemTopology;
import dev.langchain4j.service.TokenStream;
import org.jspecify.annotations.Nullable;

/** Runs an agent as a part of its workflow, on whichever thread. */
public record AgentHook(AdapterServices services) implements Hook {
  private record Expected(CallScope scope, @Nullable AdmittedCall admitted) {}

  /** The arguments are all that an async agent's thread is handed. */
  private static final WeakIdentityMap<Object, Expected> BY_ARGUMENTS = new WeakIdentityMap<>();

  /** {@code admitted} is the supervisor's call, if there is one. */
  static void expect(
      AgentInvocationArguments arguments, CallScope scope, @Nullable AdmittedCall admitted) {
    BY_ARGUMENTS.put(arguments, new Expected(scope, admitted));
  }

  @Override
  public void enter(HookedCall hooked) {
    AgentInvocationArguments arguments = hooked.get(AgentInvocationArguments.class);
    Expected expected = BY_ARGUMENTS.get(arguments);
    if (expected == null) {
      return;
    }
    BY_ARGUMENTS.remove(arguments);
    if (expected.admitted == null) {
      hooked.closeAtEnd(services.scopes().enter(expected.scope));
    } else {
      hooked.runAs(expected.admitted, new Output(expected.admitted.javaFormat()));
    }
  }

  /** Names the agent while its own method runs, and remembers its output as its own words. */
  public record Body(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      AgentInvoker agent = (AgentInvoker) hooked.self();
      CallScope scope = services.scopes().here(AgentHook.class).forSubAgent(name(agent));
      hooked.closeAtEnd(services.scopes().enter(scope));
      hooked.observeResult(Object.class, output -> remember(agent, scope, output));
    }

    /** A parallel mapper numbers its copies of an agent, and a rule must match them all. */
    private static String name(AgentInvoker agent) {
      String name = agent.name();
      boolean isCopy = agent.getClass().getSimpleName().equals("MapperAgentInvoker");
      return isCopy ? name.substring(0, name.lastIndexOf('_')) : name;
    }

    private void remember(AgentInvoker agent, CallScope scope, Object output) {
      if (output instanceof TokenStream) {
        return;
      }
      String text = JavaValues.whole(output).text();
      if (agent.topology() == AgenticSystemTopology.NON_AI_AGENT) {
        services.memory().returned(scope, scope.agent(), text);
      } else {
        LangChain4jMessages.rememberAnswer(services, scope, text);
      }
    }
  }

  /** The supervisor's model reads any output as text, so text can stand in for it. */
  private record Output(ResultFormat java) implements ResultFormat {
    @Override
    public ToolResult read(@Nullable Object result) throws ReflectiveOperationException {
      return java.read(result);
    }

    @Override
    public Object write(ToolResult replacement, @Nullable Object original) {
      return replacement.text();
    }

    @Override
    public ToolResult readError(Throwable thrown) {
      Throwable cause = thrown instanceof AgentInvocationException ? thrown.getCause() : null;
      return ToolResult.failure(cause == null ? thrown : cause);
    }

    /** The workflow's error handler is given only this type. */
    @Override
    public RuntimeException writeError(ToolResult replacement, Throwable original) {
      return new AgentInvocationException(replacement.text());
    }
  }
}
