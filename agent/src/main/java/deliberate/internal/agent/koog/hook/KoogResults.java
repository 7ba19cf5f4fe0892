package deliberate.internal.agent.koog.hook;

import ai.koog.agents.core.agent.AIAgentTool;
import ai.koog.agents.core.environment.ReceivedToolResult;
import ai.koog.agents.core.environment.ToolResultKind;
import ai.koog.agents.core.tools.ToolException;
import ai.koog.prompt.message.MessagePart;
import ai.koog.serialization.JSONElement;
import ai.koog.serialization.JSONObject;
import ai.koog.serialization.JSONPrimitive;
import ai.koog.serialization.kotlinx.KotlinxJSONElementMappersKt;
import deliberate.api.Outcome;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.gate.AnnouncedCalls;
import deliberate.internal.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads and writes what Koog's dispatcher returns. It turns a tool's exception into a result. */
enum KoogResults implements ResultFormat {
  FORMAT;

  /** The same result as Koog makes when a tool rejects its arguments. */
  static ReceivedToolResult refusal(MessagePart.Tool.Call call, String message) {
    var kind = new ToolResultKind.ValidationError(new ToolException.ValidationFailure(message));
    return of(call, message, kind, null);
  }

  static ReceivedToolResult reply(MessagePart.Tool.Call call, AnnouncedCalls.Reply reply) {
    return reply.isError()
        ? refusal(call, reply.text())
        : of(call, reply.text(), ToolResultKind.Success.INSTANCE, JSONPrimitive.of(reply.text()));
  }

  private static ReceivedToolResult of(
      MessagePart.Tool.Call call, String text, ToolResultKind kind, @Nullable JSONElement value) {
    var arguments =
        json(call.getArgs()) instanceof JSONObject sent ? sent : new JSONObject(Map.of());
    return KoogMessages.result(
        call.getId(), call.getTool(), arguments, null, text, kind, value, null);
  }

  @Override
  public ToolResult read(@Nullable Object returned) {
    var result = (ReceivedToolResult) Objects.requireNonNull(returned);
    String output = isQuoted(result) ? string(result) : result.getOutput();
    List<String> texts = new ArrayList<>(List.of(Objects.requireNonNull(output)));
    for (MessagePart part : KoogMessages.parts(result)) {
      if (part instanceof MessagePart.Text text && !text.getText().equals(result.getOutput())) {
        texts.add(text.getText());
      }
    }
    return new ToolResult(
        failed(result) ? Outcome.failure(output) : Outcome.success(output), texts, null);
  }

  /** Strategies and features can read the value and the exception, so those are replaced too. */
  @Override
  public Object write(ToolResult replacement, @Nullable Object returned) {
    var original = (ReceivedToolResult) Objects.requireNonNull(returned);
    String text = replacement.text();
    ToolResultKind kind = ToolResultKind.Success.INSTANCE;
    JSONElement value = null;
    String output = text;
    List<MessagePart.ContentPart> parts = new ArrayList<>();
    if (replacement.isError()) {
      kind = new ToolResultKind.Failure(new IllegalStateException(text));
    } else {
      value = string(original) != null ? JSONPrimitive.of(text) : json(text);
      output = isQuoted(original) ? Json.write(text) : text;
      parts.addAll(KoogMessages.parts(original));
      parts.removeIf(MessagePart.Text.class::isInstance);
    }
    parts.add(0, new MessagePart.Text(output));
    return KoogMessages.result(
        original.getId(),
        original.getTool(),
        original.getToolArgs(),
        original.getToolDescription(),
        output,
        kind,
        value,
        parts);
  }

  /** A sub-agent and an MCP tool report a failure inside a result that Koog calls a success. */
  private static boolean failed(ReceivedToolResult result) {
    Object value = result.getResultObject();
    if (value instanceof AIAgentTool.AgentToolResult<?> agent) {
      return !agent.getSuccessful();
    }
    if (value != null
        && value.getClass().getName().startsWith("io.modelcontextprotocol.")
        && result.getResult() instanceof JSONObject mcp) {
      return JSONPrimitive.of(true).equals(mcp.getEntries().get("isError"));
    }
    return !(result.getResultKind() instanceof ToolResultKind.Success);
  }

  private static @Nullable String string(ReceivedToolResult result) {
    return result.getResult() instanceof JSONPrimitive text && text.isString()
        ? text.getContent()
        : null;
  }

  /** Most tools show the model a string as JSON, in quotes. */
  private static boolean isQuoted(ReceivedToolResult result) {
    return string(result) != null
        && result.getOutput().startsWith("\"")
        && Objects.equals(result.getResult(), json(result.getOutput()));
  }

  /** Null if Koog cannot read it. */
  static @Nullable JSONElement json(String text) {
    try {
      return KotlinxJSONElementMappersKt.toKoogJSONElement(
          kotlinx.serialization.json.Json.Default.parseToJsonElement(text));
    } catch (IllegalArgumentException notJson) {
      return null;
    }
  }
}
