package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.run.CallScope;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The calls of an answer that a dispatcher should now bring to the gate. A model's overloads and
 * decorators show each answer several times, and each call is noted once.
 */
class AwaitedToolCalls extends AnswerWatcher {
  private final AdapterServices services;
  private final CallScope scope;
  private final Set<String> noted = new HashSet<>();

  AwaitedToolCalls(AdapterServices services, CallScope scope) {
    this.services = services;
    this.scope = scope;
  }

  @Override
  ChatResponse take(ChatResponse response) {
    List<ToolExecutionRequest> calls = response.aiMessage().toolExecutionRequests();
    for (int i = 0; i < calls.size(); i++) {
      note(i, calls.get(i));
    }
    return response;
  }

  @Override
  CompleteToolCall takeEarly(CompleteToolCall call) {
    note(call.index(), call.toolExecutionRequest());
    return call;
  }

  /** Whether any call has been noted since this was last asked. */
  synchronized boolean takeNoted() {
    boolean any = !noted.isEmpty();
    noted.clear();
    return any;
  }

  private synchronized void note(int index, ToolExecutionRequest call) {
    if (noted.add(index + " " + call.name() + " " + call.id())) {
      services.announcements().asked(String.valueOf(call.name()), call.id(), scope);
    }
  }
}
