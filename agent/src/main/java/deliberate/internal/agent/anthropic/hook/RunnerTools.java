package deliberate.internal.agent.anthropic.hook;

import com.anthropic.core.JsonField;
import com.anthropic.core.JsonValue;
import com.anthropic.core.ObjectMappers;
import com.anthropic.helpers.BetaRunnableTool;
import com.anthropic.models.beta.messages.BetaTool;
import com.anthropic.models.beta.messages.BetaToolResultBlockParam;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.call.Call;
import deliberate.internal.call.ContentBlocks;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.mask.Masker;
import deliberate.internal.policy.Arguments;
import deliberate.internal.tool.Parameters;
import deliberate.internal.value.JavaValues;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Translates a runner's tool calls, for both of the layers that see them. */
final class RunnerTools {
  private RunnerTools() {}

  static SentArguments read(AdapterServices services, JsonField<?> input) throws IOException {
    return services
        .capture()
        .read(input.isMissing() ? null : ObjectMappers.jsonMapper().writeValueAsString(input));
  }

  static BetaTool definition(BetaRunnableTool tool) throws ReflectiveOperationException {
    return (BetaTool) PrivateMembers.field(BetaRunnableTool.class, "definition").get(tool);
  }

  /** {@code tool} is null for the memory tool, which has a handler instead. */
  static Call call(
      String name, @Nullable String id, SentArguments sent, @Nullable BetaRunnableTool tool)
      throws ReflectiveOperationException {
    Call call = Call.of(MessagesRequestHook.SOURCE, name, id, sent);
    if (tool == null) {
      return call.restorable();
    }
    if (PrivateMembers.field(BetaRunnableTool.class, "parametersType").get(tool)
        instanceof Class<?> type) {
      call = call.judgedAs(received(type, sent)).restorable(restored -> received(type, restored));
    } else {
      call = call.restorable();
    }
    Object schema = JsonValue.from(definition(tool)._inputSchema()).convert(Object.class);
    return call.declaring(Parameters.ofSchema(schema));
  }

  static String text(BetaToolResultBlockParam.@Nullable Content content) {
    return MessagesFormat.resultText(JsonValue.from(content).convert(Object.class));
  }

  /** A masked result keeps its blocks, such as images. */
  static BetaToolResultBlockParam.Content content(
      ToolResult replacement, BetaToolResultBlockParam.@Nullable Content original) {
    Masker masker = replacement.masker();
    if (masker == null || original == null || original.isString()) {
      return BetaToolResultBlockParam.Content.ofString(replacement.text());
    }
    Object blocks =
        ContentBlocks.rewrite(JsonValue.from(original).convert(Object.class), masker::text);
    return Objects.requireNonNull(
        JsonValue.from(blocks).convert(BetaToolResultBlockParam.Content.class));
  }

  /** Asks the SDK's own reader, which turns {@code "true"} into a boolean and 1.9 into 1. */
  private static Arguments received(Class<?> type, SentArguments sent)
      throws ReflectiveOperationException {
    // The SDK turns a stream's broken arguments into none, which must not pass for the defaults.
    if (!(sent.arguments() instanceof Arguments.Values given) || given.values().isEmpty()) {
      return sent.arguments();
    }
    Class<?> reader = Class.forName("com.anthropic.core.StructuredOutputsKt");
    try {
      Object parameters =
          reader
              .getMethod("outputTypeFromJson", String.class, Class.class)
              .invoke(null, sent.json(), type);
      Map<String, @Nullable Object> values = new LinkedHashMap<>(given.values());
      for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
        for (Field field : owner.getDeclaredFields()) {
          String name = jsonName(field);
          if (isArgument(field, given.values().containsKey(name)) && field.trySetAccessible()) {
            values.putAll(
                JavaValues.arguments(List.of(name), new Object[] {field.get(parameters)}));
          }
        }
      }
      return new Arguments.Values(values);
    } catch (InvocationTargetException rejected) {
      return new Arguments.Unreadable("they do not fit the tool's class");
    } catch (JavaValues.TooLargeException e) {
      return new Arguments.Unreadable(String.valueOf(e.getMessage()));
    }
  }

  /** A public field counts even if it was not sent, since the tool acts on its default. */
  private static boolean isArgument(Field field, boolean wasSent) {
    int modifiers = field.getModifiers();
    return !Modifier.isStatic(modifiers)
        && (wasSent
            || (Modifier.isPublic(modifiers) && !field.isAnnotationPresent(JsonIgnore.class)));
  }

  private static String jsonName(Field field) {
    JsonProperty renamed = field.getAnnotation(JsonProperty.class);
    return renamed == null || renamed.value().isEmpty() ? field.getName() : renamed.value();
  }
}
