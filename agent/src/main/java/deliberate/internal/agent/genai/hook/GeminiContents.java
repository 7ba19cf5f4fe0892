package deliberate.internal.agent.genai.hook;

import com.google.genai.JsonSerializable;
import com.google.genai.types.Content;
import com.google.genai.types.FunctionCall;
import com.google.genai.types.FunctionResponse;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.Part;
import deliberate.internal.adapter.ModelRequest;
import deliberate.internal.agent.loop.AnswerCalls;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.policy.Arguments;
import deliberate.internal.value.JavaValues;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the messages, calls and results of a conversation in Gemini's form. */
public final class GeminiContents {
  private GeminiContents() {}

  /** What a request shows the model. */
  public static ModelRequest request(
      String source, @Nullable GenerateContentConfig config, List<Content> contents) {
    ModelRequest request = new ModelRequest(source);
    if (config != null) {
      request.system(text(config.systemInstruction().orElse(null)));
    }
    for (Content content : contents) {
      if (isFromModel(content)) {
        request.answer();
      } else {
        request.user(text(content));
      }
      for (Part part : parts(content)) {
        part.functionCall().ifPresent(call -> addCall(request, call));
        part.functionResponse().ifPresent(result -> addResult(request, result));
      }
    }
    return request;
  }

  private static void addCall(ModelRequest request, FunctionCall call) {
    request.call(id(call.id()), call.name().orElse(null), arguments(call).recorded());
  }

  private static void addResult(ModelRequest request, FunctionResponse response) {
    ToolResult result = result(response.response().orElse(Map.of()));
    request.result(
        id(response.id()), response.name().orElse(null), result.text(), result.isError());
  }

  /** Announces an answer's calls, and gives the answer without their deliberations. */
  public static Content announce(Content answer, Capture capture, AnswerCalls calls) {
    List<Part> parts = new ArrayList<>();
    boolean changed = false;
    for (Part part : parts(answer)) {
      FunctionCall call = part.functionCall().orElse(null);
      // The later pieces of a call whose arguments are streamed have no name.
      String tool = call == null ? "" : call.name().orElse("");
      if (call == null || tool.isEmpty()) {
        parts.add(part);
        continue;
      }
      Map<String, Object> args = call.args().orElse(Map.of());
      SentArguments sent = arguments(args, capture);
      calls.announce(tool, id(call.id()), sent);
      changed |= sent.stripped();
      FunctionCall clean = call.toBuilder().args(withoutDeliberation(args)).build();
      parts.add(sent.stripped() ? part.toBuilder().functionCall(clean).build() : part);
    }
    return changed ? answer.toBuilder().parts(parts).build() : answer;
  }

  public static boolean isFromModel(Content content) {
    return content.role().filter("model"::equals).isPresent();
  }

  public static List<Part> parts(@Nullable Content content) {
    return content == null ? List.of() : content.parts().orElse(List.of());
  }

  /** The words of a message, without the model's thoughts. */
  public static String text(@Nullable Content content) {
    return parts(content).stream()
        .filter(part -> !part.thought().orElse(false))
        .flatMap(part -> part.text().stream())
        .collect(Collectors.joining("\n"));
  }

  /** Null where the model gave none, as older ones do not. */
  public static @Nullable String id(Optional<String> given) {
    return given.filter(id -> !id.isEmpty()).orElse(null);
  }

  private static SentArguments arguments(FunctionCall call) {
    return arguments(call.args().orElse(Map.of()));
  }

  /** Arguments that the SDK has parsed, with any deliberation set apart. */
  public static SentArguments arguments(Map<?, ?> args, Capture capture) {
    SentArguments sent = arguments(args);
    return sent.arguments() instanceof Arguments.Values all ? capture.read(all.values()) : sent;
  }

  private static SentArguments arguments(Map<?, ?> args) {
    try {
      return SentArguments.of(JavaValues.arguments(args));
    } catch (JavaValues.TooLargeException e) {
      return SentArguments.dropped("[too large to record]", String.valueOf(e.getMessage()));
    }
  }

  /** Each value keeps its Java type, on which the SDK and ADK both depend. */
  public static Map<String, Object> withoutDeliberation(Map<String, Object> args) {
    Map<String, Object> rest = new LinkedHashMap<>(args);
    rest.remove(Capture.PROPERTY);
    return rest;
  }

  /** A result is always an object. Plain text is its only member, under a conventional name. */
  public static ToolResult result(Map<?, ?> response) {
    Object error = response.get("error");
    boolean failed =
        (error != null && !Boolean.FALSE.equals(error) && !"".equals(error))
            || "error".equals(response.get("status"));
    String text = onlyText(response);
    text = text == null ? JsonSerializable.toJsonString(response) : text;
    return failed ? ToolResult.failure(text) : ToolResult.success(text);
  }

  private static @Nullable String onlyText(Map<?, ?> response) {
    Object value = response.containsKey("error") ? response.get("error") : response.get("result");
    return response.size() == 1 && value instanceof String text ? text : null;
  }

  /** A replacement, in the shape that its original had. */
  public static Map<String, ?> response(ToolResult replacement, @Nullable Map<?, ?> original) {
    Map<String, @Nullable Object> object =
        original == null || onlyText(original) != null ? null : Capture.object(replacement.text());
    return object != null
        ? object
        : Map.of(replacement.isError() ? "error" : "result", replacement.text());
  }
}
