package deliberate.internal.agent.koog.hook;

import ai.koog.agents.core.environment.ReceivedToolResult;
import ai.koog.agents.core.environment.ToolResultKind;
import ai.koog.prompt.message.MessagePart;
import ai.koog.serialization.JSONElement;
import ai.koog.serialization.JSONObject;
import deliberate.internal.agent.weave.PrivateMembers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes calls and results for Koog 1.0 and 1.1. The later release gave each one more property. */
final class KoogMessages {
  private static final boolean HAS_PARTS =
      PrivateMembers.optionalField(ReceivedToolResult.class, "parts") != null;

  private KoogMessages() {}

  static MessagePart.Tool.Call withArguments(MessagePart.Tool.Call call, String json) {
    return HAS_PARTS
        ? call.copy(call.getId(), call.getTool(), json, call.getCacheControl())
        : new MessagePart.Tool.Call(call.getId(), call.getTool(), json);
  }

  /** What a result shows the model, such as text and images. Empty in 1.0, which has only text. */
  static List<MessagePart.ContentPart> parts(ReceivedToolResult result) {
    return HAS_PARTS ? result.toMessagePart().getParts() : List.of();
  }

  static ReceivedToolResult result(
      @Nullable String id,
      String tool,
      JSONObject arguments,
      @Nullable String description,
      String output,
      ToolResultKind kind,
      @Nullable JSONElement value,
      @Nullable List<MessagePart.ContentPart> parts) {
    if (HAS_PARTS) {
      return new ReceivedToolResult(
          id, tool, arguments, description, output, kind, value, null, parts);
    }
    try {
      return ReceivedToolResult.class
          .getConstructor(
              String.class,
              String.class,
              JSONObject.class,
              String.class,
              String.class,
              ToolResultKind.class,
              JSONElement.class,
              Object.class)
          .newInstance(id, tool, arguments, description, output, kind, value, null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
