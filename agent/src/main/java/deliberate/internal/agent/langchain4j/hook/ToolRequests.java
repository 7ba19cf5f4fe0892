package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.call.Call;
import deliberate.internal.capture.SentArguments;
import dev.langchain4j.agent.tool.ToolExecutionRequest;

/** What both hook points do to a call. It names no class outside {@code langchain4j-core}. */
final class ToolRequests {
  private ToolRequests() {}

  static Call call(String source, ToolExecutionRequest request, SentArguments sent) {
    return Call.of(source, String.valueOf(request.name()), request.id(), sent);
  }

  /** The call as the tool must get it: with no deliberation, and with masked values restored. */
  static ToolExecutionRequest without(ToolExecutionRequest request, SentArguments sent) {
    return sent.stripped() ? request.toBuilder().arguments(sent.json()).build() : request;
  }
}
