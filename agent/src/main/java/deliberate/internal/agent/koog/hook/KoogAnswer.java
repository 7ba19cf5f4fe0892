package deliberate.internal.agent.koog.hook;

import ai.koog.agents.core.tools.ToolDescriptor;
import ai.koog.prompt.message.Message;
import ai.koog.prompt.message.MessagePart;
import ai.koog.prompt.streaming.StreamFrame;
import ai.koog.serialization.JSONObject;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.Call;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.AnnouncedCalls;
import deliberate.internal.run.CallScope;
import java.util.ArrayList;
import java.util.List;
import kotlinx.coroutines.flow.Flow;
import org.jspecify.annotations.Nullable;

/**
 * Announces the calls in a model's answer. It takes their deliberations out, because edges and
 * finishing tools read a call's arguments before any dispatcher does, and reject unknown ones.
 */
final class KoogAnswer {
  private final AdapterServices services;
  private final CallScope scope;
  private final @Nullable KoogSession session;
  private final List<ToolDescriptor> offered;
  private final Thread asker = Thread.currentThread();

  /** {@code session} is null if a hand-written loop asked. */
  KoogAnswer(
      AdapterServices services,
      CallScope scope,
      @Nullable KoogSession session,
      List<ToolDescriptor> offered) {
    this.services = services;
    this.scope = scope;
    this.session = session;
    this.offered = offered;
  }

  /** Takes one message, or a list of choices. */
  Object whole(Object answer) {
    if (answer instanceof List<?> choices) {
      return choices.stream().map(this::whole).toList();
    }
    var message = (Message.Assistant) answer;
    List<MessagePart.ResponsePart> parts = new ArrayList<>(message.getParts());
    parts.replaceAll(
        part ->
            part instanceof MessagePart.Tool.Call call
                ? KoogMessages.withArguments(
                    call, announce(call.getId(), call.getTool(), call.getArgs()))
                : part);
    return parts.equals(message.getParts())
        ? message
        : message.copy(
            parts,
            message.getMetaInfo(),
            message.getFinishReason(),
            message.getRawResponse(),
            message.getId());
  }

  Flow<StreamFrame> streamed(Flow<StreamFrame> frames) {
    return (collector, done) ->
        frames.collect((frame, emitted) -> collector.emit(announced(frame), emitted), done);
  }

  private StreamFrame announced(StreamFrame frame) {
    if (!(frame instanceof StreamFrame.ToolCallComplete call)) {
      return frame;
    }
    String arguments = announce(call.getId(), call.getName(), call.getContent());
    return call.copy(call.getId(), call.getName(), arguments, call.getIndex());
  }

  /** Returns the arguments that the application is to see. */
  private String announce(@Nullable String id, String tool, String arguments) {
    AnnouncedCalls announcements = services.announcements();
    SentArguments sent = services.capture().read(arguments);
    if (session != null && services.capture().isOurTool(tool)) {
      // Now, because Koog may start the calls that it covers before it starts this one.
      session.decided(id, announcements.recordDecision(KoogAdapter.SOURCE, sent, scope));
      return arguments;
    }
    boolean exists = offered.stream().anyMatch(descriptor -> descriptor.getName().equals(tool));
    if (session == null || (exists && sent.deliberation() != null)) {
      announcements.chosen(Call.of(KoogAdapter.SOURCE, tool, id, sent), scope, asker);
    } else {
      announcements.asked(tool, id, scope);
      if (id != null) {
        scope.run().expectedCalls().reserve(tool, id);
      }
    }
    if (session != null && !(KoogResults.json(arguments) instanceof JSONObject)) {
      // Koog answers such a call before its dispatcher sees it.
      announcements.notRun(tool, id, scope);
    }
    return sent.stripped() ? sent.json() : arguments;
  }
}
