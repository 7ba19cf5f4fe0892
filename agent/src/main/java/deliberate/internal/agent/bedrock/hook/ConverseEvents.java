package deliberate.internal.agent.bedrock.hook;

import deliberate.internal.agent.loop.AnswerCalls;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlockDeltaEvent;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlockStartEvent;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlockStopEvent;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamOutput;
import software.amazon.awssdk.services.bedrockruntime.model.MessageStopEvent;
import software.amazon.awssdk.services.bedrockruntime.model.ToolUseBlockStart;

/**
 * Gathers the calls in one stream. Events pass as they come, except that while a deliberation may
 * have to be cut out of a call's arguments, those wait for the call's end.
 */
final class ConverseEvents {
  private record OpenCall(ToolUseBlockStart start, StringBuilder input) {}

  private final Capture capture;
  private final AnswerCalls calls;
  private final Map<Integer, OpenCall> open = new LinkedHashMap<>();

  ConverseEvents(Capture capture, AnswerCalls calls) {
    this.capture = capture;
    this.calls = calls;
  }

  /** The events to hand on in place of this one. */
  Iterable<ConverseStreamOutput> pass(ConverseStreamOutput event) {
    List<ConverseStreamOutput> passed = new ArrayList<>();
    if (event instanceof ContentBlockStartEvent block && block.start() != null) {
      ToolUseBlockStart start = block.start().toolUse();
      if (start != null && start.name() != null) {
        open.put(block.contentBlockIndex(), new OpenCall(start, new StringBuilder()));
      }
    } else if (event instanceof ContentBlockDeltaEvent block && block.delta() != null) {
      OpenCall call = open.get(block.contentBlockIndex());
      if (call != null && block.delta().toolUse() != null) {
        call.input().append(Objects.requireNonNullElse(block.delta().toolUse().input(), ""));
        if (capture.asks()) {
          return passed;
        }
      }
    } else if (event instanceof ContentBlockStopEvent block) {
      end(block.contentBlockIndex(), passed);
    } else if (event instanceof MessageStopEvent) {
      new ArrayList<>(open.keySet()).forEach(index -> end(index, passed));
    }
    passed.add(event);
    return passed;
  }

  private void end(Integer index, List<ConverseStreamOutput> passed) {
    OpenCall call = open.remove(index);
    if (call == null) {
      return;
    }
    SentArguments sent = capture.read(call.input().toString());
    calls.announce(call.start().name(), call.start().toolUseId(), sent);
    if (capture.asks()) {
      String input = sent.stripped() ? sent.json() : call.input().toString();
      passed.add(
          ConverseStreamOutput.contentBlockDeltaBuilder()
              .contentBlockIndex(index)
              .delta(delta -> delta.toolUse(use -> use.input(input)))
              .build());
    }
  }
}
