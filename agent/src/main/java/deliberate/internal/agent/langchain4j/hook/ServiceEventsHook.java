package deliberate.internal.agent.langchain4j.hook;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.ToolResult;
import deliberate.internal.run.CallScope;
import deliberate.internal.value.JavaValues;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.observability.api.event.AiServiceCompletedEvent;
import dev.langchain4j.observability.api.event.AiServiceErrorEvent;
import dev.langchain4j.observability.api.event.AiServiceEvent;
import dev.langchain4j.observability.api.event.AiServiceRequestIssuedEvent;
import dev.langchain4j.observability.api.event.AiServiceResponseReceivedEvent;
import dev.langchain4j.observability.api.event.AiServiceStartedEvent;
import dev.langchain4j.service.Result;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The model hook of an AI service: its own events tell of every step, blocking or streaming. */
public record ServiceEventsHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) {
    AiServiceEvent event = hooked.get(AiServiceEvent.class);
    if (event instanceof AiServiceStartedEvent started) {
      start(started);
      return;
    }
    ServiceInvocation service = ServiceInvocation.of(event.invocationContext());
    if (service == null) {
      return;
    }
    if (event instanceof AiServiceRequestIssuedEvent issued) {
      List<ChatMessage> messages = issued.request().messages();
      ServiceInvocation.BY_MESSAGE.put(messages.get(messages.size() - 1), service);
      LangChain4jRetrievalHook.noteSent(service, messages);
      LangChain4jMessages.remember(services, service.invocation.scope(), messages);
    } else if (event instanceof AiServiceResponseReceivedEvent received) {
      answered(service, received.response());
    } else if (event instanceof AiServiceCompletedEvent completed) {
      complete(service, completed.result().orElse(null));
    } else if (event instanceof AiServiceErrorEvent failed) {
      service.end(ToolResult.failure(failed.error()).outcome());
    }
  }

  private void start(AiServiceStartedEvent started) {
    ServiceInvocation service = ServiceInvocation.begin(services, started.invocationContext());
    service.asked = LangChain4jMessages.text(started.userMessage());
    service.invocation.learn(scope -> scope.withTask(service.asked));
  }

  private void answered(ServiceInvocation service, ChatResponse response) {
    service.invocation.learn(scope -> scope.withModel(response.modelName()));
    for (ToolExecutionRequest request : response.aiMessage().toolExecutionRequests()) {
      ServiceInvocation.BY_CALL.put(request, service);
      service.takeDecision(services, request, false);
    }
  }

  private void complete(ServiceInvocation service, @Nullable Object result) {
    String answer = answer(result);
    CallScope scope = service.invocation.scope();
    // A streaming agent's method returned long before there was any text.
    if (result instanceof ChatResponse && answer != null && ServiceInvocation.isSubAgent(scope)) {
      LangChain4jMessages.rememberAnswer(services, scope, answer);
    }
    service.end(Outcome.success(answer));
  }

  private static @Nullable String answer(@Nullable Object result) {
    return result instanceof ChatResponse response
        ? response.aiMessage().text()
        : JavaValues.summary(result instanceof Result<?> wrapped ? wrapped.content() : result);
  }
}
