package deliberate.internal.agent.openai.hook;

import com.openai.core.JsonValue;
import com.openai.models.beta.agents.AgentFunctionCallItem;
import com.openai.models.beta.agents.AgentFunctionCallOutputParam;
import com.openai.models.beta.agents.AgentSessionInputParam.AgentSessionInputToolResult;
import com.openai.models.beta.agents.sessions.events.EventCreateParams;
import com.openai.models.beta.agents.sessions.events.EventStreamParams;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.json.Json;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The event in which a session sends one call's result back. */
record SessionResults(EventStreamParams session, AgentFunctionCallItem call)
    implements ResultFormat {
  private static final String CLOSED = "The stream was closed before the tool had ended";

  @Override
  public ToolResult read(@Nullable Object reply) {
    if (!(reply instanceof EventCreateParams events)) {
      return ToolResult.unknown(CLOSED);
    }
    AgentSessionInputToolResult result = events.events().get(0).asAgentSessionInputToolResult();
    return result.success()
        ? ToolResult.success(result.output().map(SessionResults::text).orElse(""))
        : ToolResult.failure(result.error().orElse(""));
  }

  /** The SDK turns a handler's own exception into a reply. */
  @Override
  public ToolResult readError(Throwable thrown) {
    return ToolResult.unknown(CLOSED);
  }

  @Override
  public Object write(ToolResult replacement, @Nullable Object original) {
    var result = AgentSessionInputToolResult.builder();
    result.turnId(call.turnId()).callId(call.callId()).success(!replacement.isError());
    String text = replacement.text();
    return EventCreateParams.builder()
        .sessionId(session.sessionId())
        .idempotencyKey(UUID.randomUUID().toString())
        .putAllAdditionalHeaders(session._additionalHeaders())
        .addEvent((replacement.isError() ? result.error(text) : result.output(text)).build())
        .build();
  }

  private static String text(AgentFunctionCallOutputParam output) {
    return output.isString()
        ? output.asString()
        : String.valueOf(Json.write(JsonValue.from(output).convert(Object.class)));
  }
}
