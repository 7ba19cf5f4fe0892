package deliberate.internal.agent.langchain4j.hook;

import deliberate.api.Outcome;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.engine.Engine;
import deliberate.internal.gate.AdmittedCall;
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

/** The model seam of an AI service: its own events tell of every step, blocking or streaming. */
public final class ServiceEventsHook implements Hook {
  private final Engine engine;

  public ServiceEventsHook(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void enter(HookedCall join) {
    AiServiceEvent event = join.get(AiServiceEvent.class);
    if (event instanceof AiServiceStartedEvent started) {
      start(started);
      return;
    }
    ServiceInvocation dialogue = ServiceInvocation.of(event.invocationContext());
    if (dialogue == null) {
      return;
    }
    if (event instanceof AiServiceRequestIssuedEvent issued) {
      List<ChatMessage> messages = issued.request().messages();
      ServiceInvocation.BY_LAST_MESSAGE.put(messages.get(messages.size() - 1), dialogue);
      LangChain4jRetrievalHook.noteSent(dialogue, messages);
      LangChain4jMessages.remember(engine, dialogue.invocation.scope(), messages);
    } else if (event instanceof AiServiceResponseReceivedEvent received) {
      answered(dialogue, received.response());
    } else if (event instanceof AiServiceCompletedEvent completed) {
      dialogue.invocation.end(Outcome.success(answer(completed.result().orElse(null))));
    } else if (event instanceof AiServiceErrorEvent failed) {
      dialogue.invocation.end(AdmittedCall.failure(failed.error()));
    }
  }

  private void start(AiServiceStartedEvent started) {
    ServiceInvocation dialogue = ServiceInvocation.begin(engine, started.invocationContext());
    dialogue.asked = LangChain4jMessages.text(started.userMessage());
    dialogue.invocation.learn(scope -> scope.withTask(dialogue.asked));
  }

  private void answered(ServiceInvocation dialogue, ChatResponse response) {
    dialogue.invocation.learn(scope -> scope.withModel(response.modelName()));
    for (ToolExecutionRequest request : response.aiMessage().toolExecutionRequests()) {
      ServiceInvocation.BY_CALL.put(request, dialogue);
      dialogue.takeDecision(engine, request, false);
    }
  }

  private static @Nullable String answer(@Nullable Object result) {
    return result instanceof ChatResponse response
        ? response.aiMessage().text()
        : JavaValues.summary(result instanceof Result<?> wrapped ? wrapped.content() : result);
  }
}
