package deliberate.internal.agent.langchain4j.hook;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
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
      ServiceInvocation.BY_LAST_MESSAGE.put(messages.get(messages.size() - 1), service);
      LangChain4jRetrievalHook.noteSent(service, messages);
      LangChain4jMessages.remember(services, service.invocation.scope(), messages);
    } else if (event instanceof AiServiceResponseReceivedEvent received) {
      answered(service, received.response());
    } else if (event instanceof AiServiceCompletedEvent completed) {
      service.invocation.end(Outcome.success(answer(completed.result().orElse(null))));
    } else if (event instanceof AiServiceErrorEvent failed) {
      service.invocation.fail(failed.error());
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

  private static @Nullable String answer(@Nullable Object result) {
    return result instanceof ChatResponse response
        ? response.aiMessage().text()
        : JavaValues.summary(result instanceof Result<?> wrapped ? wrapped.content() : result);
  }
}
