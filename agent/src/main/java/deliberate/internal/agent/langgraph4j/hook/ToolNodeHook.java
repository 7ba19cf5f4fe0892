package deliberate.internal.agent.langgraph4j.hook;

import deliberate.api.Outcome;
import deliberate.api.Registration;
import deliberate.internal.agent.langchain4j.hook.LangChain4jAdapter;
import deliberate.internal.agent.langchain4j.hook.LangChain4jMessages;
import deliberate.internal.agent.langchain4j.hook.OuterLoop;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.engine.Engine;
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

/** The tool seam. Every kind of executor passes here. */
public final class ToolNodeHook implements Hook {
  private static final String SERVICE = "org.bsc.langgraph4j.langchain4j.tool.LC4jToolService";

  private final Engine engine;
  private final LangChain4jAdapter seam;
  private final Field toolMap = PrivateMembers.field(Class.forName(SERVICE), "toolMap");
  private final Constructor<?> newResult;
  private final Method messageOfResult;

  public ToolNodeHook(Engine engine) throws ReflectiveOperationException {
    this.engine = engine;
    this.seam = new LangChain4jAdapter(engine, "langgraph4j", false);
    Class<?> result = Class.forName(SERVICE + "$ScopedToolCallResult");
    newResult = result.getDeclaredConstructor(ToolExecutionResultMessage.class, Command.class);
    newResult.setAccessible(true);
    messageOfResult = PrivateMembers.method(result, "toolResultMessage");
  }

  @Override
  public void enter(HookedCall join) throws ReflectiveOperationException {
    ToolExecutionRequest request = join.get(ToolExecutionRequest.class);
    Object executor = executor(join.self(), request.name());
    AdmittedCall passage;
    try (Registration unused = catchUp(join.get(InvocationContext.class))) {
      if (executor == null) {
        seam.missing(join);
        return;
      }
      passage = seam.pass(join, executor, false);
    }
    if (passage != null) {
      join.onReturn(result -> settle(passage, result));
    } else if (join.result instanceof ToolExecutionResult refusal) {
      var message =
          ToolExecutionResultMessage.builder()
              .id(request.id())
              .toolName(request.name())
              .text(refusal.resultText())
              .isError(true)
              .build();
      join.skip(Optional.of(newResult.newInstance(message, null)));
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
    OuterLoop loop = OuterLoop.current(engine);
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
      LangChain4jMessages.learn(engine, loop.invocation(), messages);
    }
    return loop.enter();
  }

  private @Nullable Object settle(AdmittedCall passage, @Nullable Object result)
      throws ReflectiveOperationException {
    if (result instanceof Optional<?> found && found.isPresent()) {
      var message = (ToolExecutionResultMessage) messageOfResult.invoke(found.get());
      passage.settle(LangChain4jMessages.outcome(message));
    } else {
      passage.settle(Outcome.success(null));
    }
    return result;
  }
}
