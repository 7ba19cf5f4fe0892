package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.Call;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.run.CallScope;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The calls in one answer to a hand-written loop. Each is announced once, and handed on clean. */
final class AnswerToolCalls extends AnswerWatcher {
  private final AdapterServices services;
  private final CallScope scope;
  private final List<ToolExecutionRequest> streamed = new ArrayList<>(0);

  AnswerToolCalls(AdapterServices services, CallScope scope) {
    this.services = services;
    this.scope = scope;
  }

  @Override
  synchronized ChatResponse take(ChatResponse response) {
    AiMessage message = response.aiMessage();
    CallScope answered = scope.withModel(response.modelName());
    List<ToolExecutionRequest> clean = new ArrayList<>();
    for (ToolExecutionRequest request : message.toolExecutionRequests()) {
      clean.add(takeOnce(request, answered));
    }
    if (clean.equals(message.toolExecutionRequests())) {
      return response;
    }
    var rebuilt = AiMessage.builder().text(message.text()).thinking(message.thinking());
    rebuilt.attributes(message.attributes()).toolExecutionRequests(clean);
    return response.toBuilder().aiMessage(rebuilt.build()).build();
  }

  @Override
  synchronized CompleteToolCall takeEarly(CompleteToolCall call) {
    ToolExecutionRequest clean = announce(call.toolExecutionRequest(), scope);
    streamed.add(clean);
    return new CompleteToolCall(call.index(), clean);
  }

  /** Streamed calls come again in the whole response, in order, though not always to the letter. */
  private ToolExecutionRequest takeOnce(ToolExecutionRequest request, CallScope answered) {
    if (streamed.isEmpty() || !Objects.equals(streamed.get(0).name(), request.name())) {
      return announce(request, answered);
    }
    streamed.remove(0);
    var clean = ToolRequests.without(request, services.capture().read(request.arguments()));
    ServiceInvocation.ANNOUNCED.put(clean, scope);
    return clean;
  }

  private ToolExecutionRequest announce(ToolExecutionRequest request, CallScope where) {
    SentArguments sent = services.capture().read(request.arguments());
    Call call = ToolRequests.call(ServiceInvocation.SOURCE, request, sent);
    services.announcements().chosen(call, where, Thread.currentThread());
    ToolExecutionRequest clean = ToolRequests.without(request, sent);
    ServiceInvocation.ANNOUNCED.put(clean, where);
    return clean;
  }
}
