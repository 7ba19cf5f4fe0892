package deliberate.internal.agent.langgraph4j.hook;

import deliberate.api.Outcome;
import deliberate.api.Registration;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.langchain4j.hook.LangChain4jAdapter;
import deliberate.internal.agent.langchain4j.hook.LangChain4jMessages;
import deliberate.internal.agent.langchain4j.hook.OuterLoop;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.gate.AdmittedCall;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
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

  public ToolNodeHook(AdapterServices services) throws ReflectiveOperationException {
    this.services = services;
    this.adapter = new LangChain4jAdapter(services, "langgraph4j", false);
    Class<?> result = Class.forName(SERVICE + "$ScopedToolCallResult");
    newResult = result.getDeclaredConstructor(ToolExecutionResultMessage.class, Command.class);
    newResult.setAccessible(true);
    messageOfResult = PrivateMembers.method(result, "toolResultMessage");
  }

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    ToolExecutionRequest request = hooked.get(ToolExecutionRequest.class);
    Object executor = executor(hooked.self(), request.name());
    AdmittedCall admitted;
    try (Registration unused = catchUp(hooked.get(InvocationContext.class))) {
      if (executor == null) {
        adapter.missing(hooked);
        return;
      }
      admitted = adapter.pass(hooked, executor, false);
    }
    if (admitted != null) {
      hooked.onReturn(result -> settle(admitted, result));
    } else if (hooked.result instanceof ToolExecutionResult refusal) {
      var message =
          ToolExecutionResultMessage.builder()
              .id(request.id())
              .toolName(request.name())
              .text(refusal.resultText())
              .isError(true)
              .build();
      hooked.skip(Optional.of(newResult.newInstance(message, null)));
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
      List<ChatMessage> messages =
          state.stream()
              .filter(ChatMessage.class::isInstance)
              .map(ChatMessage.class::cast)
              .toList();
      LangChain4jMessages.learn(services, loop.invocation(), messages);
    }
    return loop.enter();
  }

  private @Nullable Object settle(AdmittedCall admitted, @Nullable Object result)
      throws ReflectiveOperationException {
    if (result instanceof Optional<?> found && found.isPresent()) {
      var message = (ToolExecutionResultMessage) messageOfResult.invoke(found.get());
      admitted.settle(LangChain4jMessages.outcome(message));
    } else {
      admitted.settle(Outcome.success(null));
    }
    return result;
  }
}
