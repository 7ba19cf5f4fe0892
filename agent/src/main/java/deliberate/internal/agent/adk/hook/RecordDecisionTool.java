package deliberate.internal.agent.adk.hook;

import com.google.adk.tools.BaseTool;
import com.google.adk.tools.ToolContext;
import com.google.genai.types.FunctionDeclaration;
import deliberate.internal.agent.genai.hook.GeminiDeclarations;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.DeliberationPrompts;
import deliberate.internal.gate.AnnouncedCalls;
import io.reactivex.rxjava3.core.Single;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** {@code record_decision}, for one request. It only replies: {@link FlowAnswerHook} records. */
final class RecordDecisionTool extends BaseTool {
  private static final FunctionDeclaration DECLARATION = GeminiDeclarations.recordDecision();

  private final Map<Map<String, Object>, AnnouncedCalls.Reply> replies = new ConcurrentHashMap<>();

  RecordDecisionTool() {
    super(Capture.TOOL, DeliberationPrompts.TOOL_DESCRIPTION);
  }

  void willReply(Map<String, Object> args, AnnouncedCalls.Reply reply) {
    replies.put(args, reply);
  }

  @Override
  public Optional<FunctionDeclaration> declaration() {
    return Optional.of(DECLARATION);
  }

  @Override
  public Single<Map<String, Object>> runAsync(Map<String, Object> args, ToolContext context) {
    var reply = replies.getOrDefault(args, new AnnouncedCalls.Reply("Nothing was recorded.", true));
    return Single.just(Map.of(reply.isError() ? "error" : "result", reply.text()));
  }
}
