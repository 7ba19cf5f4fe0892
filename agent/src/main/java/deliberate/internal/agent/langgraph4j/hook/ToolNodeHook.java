package deliberate.internal.agent.langgraph4j.hook;

import deliberate.api.Registration;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.langchain4j.hook.LangChain4jAdapter;
import deliberate.internal.agent.langchain4j.hook.LangChain4jMessages;
import deliberate.internal.agent.langchain4j.hook.OuterLoop;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.invocation.InvocationContext;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.bsc.langgraph4j.action.Command;
import org.jspecify.annotations.Nullable;

/** The tool hook. Every kind of executor passes here. */
public final class ToolNodeHook implements Hook {
  private static final String SERVICE = "org.bsc.langgraph4j.langchain4j.tool.LC4jToolService";

  private final AdapterServices services;
  private final LangChain4jAdapter adapter;
  private final Field toolMap = PrivateMembers.field(Class.forName(SERVICE), "toolMap");
  private final Constructor<?> newResult;
  private final Method messageOfResult;
  private final Method commandOfResult;

  public ToolNodeHook(AdapterServices services) throws ReflectiveOperationException {
    this.services = services;
    this.adapter = new LangChain4jAdapter(services, "langgraph4j", false);
    Class<?> result = Class.forName(SERVICE + "$ScopedToolCallResult");
    newResult = result.getDeclaredConstructor(ToolExecutionResultMessage.class, Command.class);
    newResult.setAccessible(true);
    messageOfResult = PrivateMembers.method(result, "toolResultMessage");
    commandOfResult = PrivateMembers.method(result, "command");
  }

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    ToolExecutionRequest request = hooked.get(ToolExecutionRequest.class);
    Object executor = executor(hooked.self(), request.name());
    try (Registration unused = catchUp(hooked.get(InvocationContext.class))) {
      if (executor == null) {
        adapter.missing(hooked);
      } else {
        adapter.pass(hooked, executor, false, new Results(request));
      }
    }
  }

  private @Nullable Object executor(Object service, @Nullable String tool)
      throws IllegalAccessException {
    for (Map.Entry<?, ?> entry : ((Map<?, ?>) toolMap.get(service)).entrySet()) {
      if (Objects.equals(((ToolSpecification) entry.getKey()).name(), tool)) {
        return entry.getValue();
      }
    }
    return null;
  }

  /** A resumed graph calls a tool before any model; then only its state tells what was said. */
  private Registration catchUp(InvocationContext context) {
    OuterLoop loop = OuterLoop.current(services);
    if (loop == null) {
      return () -> {};
    }
    if (loop.invocation().scope().model() == null
        && context.invocationParameters() != null
        && context.invocationParameters().asMap().get("messages") instanceof List<?> state) {
      var messages =
          state.stream().filter(ChatMessage.class::isInstance).map(ChatMessage.class::cast);
      LangChain4jMessages.learn(services, loop.invocation(), messages.toList());
    }
    return loop.enter();
  }

  /** The service's result for one request: a message, and what the tool told the graph to do. */
  private final class Results implements ResultFormat {
    private final ToolExecutionRequest request;

    Results(ToolExecutionRequest request) {
      this.request = request;
    }

    @Override
    public ToolResult read(@Nullable Object result) throws ReflectiveOperationException {
      if (result instanceof Optional<?> found && found.isPresent()) {
        var message = (ToolExecutionResultMessage) messageOfResult.invoke(found.get());
        return ToolResult.of(LangChain4jMessages.outcome(message));
      }
      return ToolResult.success(null);
    }

    @Override
    public Object write(ToolResult replacement, @Nullable Object original)
        throws ReflectiveOperationException {
      var message = ToolExecutionResultMessage.builder().id(request.id()).toolName(request.name());
      message.text(replacement.text()).isError(replacement.isError());
      Object command =
          original instanceof Optional<?> found && found.isPresent()
              ? commandOfResult.invoke(found.get())
              : null;
      return Optional.of(newResult.newInstance(message.build(), command));
    }
  }
}
