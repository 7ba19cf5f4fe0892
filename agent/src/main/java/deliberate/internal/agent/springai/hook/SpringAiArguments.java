package deliberate.internal.agent.springai.hook;

import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.policy.Arguments;
import deliberate.internal.tool.Parameters;
import deliberate.internal.value.JavaValues;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;

/** Asks Spring AI's own reader what a method or function will receive, so that none can differ. */
final class SpringAiArguments {
  /** From 2.0: has the model give more arguments, such as its thoughts, than the tool takes. */
  private static final String AUGMENTED =
      "org.springframework.ai.tool.augment.AugmentedToolCallback";

  private final Field toolMethod = PrivateMembers.field(MethodToolCallback.class, "toolMethod");
  private final Method extract =
      PrivateMembers.method(MethodToolCallback.class, "extractToolArguments", String.class);
  private final Method build =
      PrivateMembers.method(
          MethodToolCallback.class, "buildMethodArguments", Map.class, ToolContext.class);
  private final Field inputType = PrivateMembers.field(FunctionToolCallback.class, "toolInputType");
  private final @Nullable Object reader;
  private final Method fromJson;

  SpringAiArguments() throws ReflectiveOperationException {
    // 2.0 reads with an object of its own, 1.1 with a static method.
    Field helper = PrivateMembers.optionalField(FunctionToolCallback.class, "jsonHelper");
    reader = helper == null ? null : helper.get(null);
    Class<?> type =
        helper == null
            ? Class.forName("org.springframework.ai.util.json.JsonParser")
            : helper.getType();
    fromJson = type.getMethod("fromJson", String.class, Type.class);
  }

  Method method(MethodToolCallback callback) throws IllegalAccessException {
    return (Method) toolMethod.get(callback);
  }

  /** A callback with no declared types receives the arguments as they were sent. */
  Arguments received(ToolCallback callback, String input, Arguments sent)
      throws ReflectiveOperationException {
    Arguments received = converted(callback, input, sent);
    if (received.declared().areKnown() || callback instanceof MethodToolCallback) {
      return received;
    }
    try {
      Object schema = Json.parse(callback.getToolDefinition().inputSchema());
      Parameters declared = Parameters.ofSchema(schema);
      // A request's fields may have other names than its JSON.
      return callback instanceof FunctionToolCallback
              && received instanceof Arguments.Values fields
              && sent instanceof Arguments.Values given
          ? received.declaring(withFields(declared, fields, given))
          : received.declaring(declared);
    } catch (JsonException noSchema) {
      return received;
    }
  }

  /** What the tool has and the model did not send under that name is the tool's own. */
  private static Parameters withFields(
      Parameters declared, Arguments.Values fields, Arguments.Values given) {
    Set<String> names = new LinkedHashSet<>(fields.values().keySet());
    names.removeAll(given.values().keySet());
    names.addAll(declared.names());
    return declared.areKnown() ? Parameters.of(names) : declared;
  }

  private Arguments converted(ToolCallback callback, String input, Arguments sent)
      throws ReflectiveOperationException {
    if (callback.getClass().getName().equals(AUGMENTED)) {
      return augmented(callback, input, sent);
    }
    try {
      if (callback instanceof MethodToolCallback typed) {
        Object[] values = (Object[]) build.invoke(typed, extract.invoke(typed, input), null);
        var names = Arrays.stream(method(typed).getParameters()).map(Parameter::getName).toList();
        return new Arguments.Values(JavaValues.arguments(names, values), Parameters.of(names));
      }
      return callback instanceof FunctionToolCallback
          ? fields(fromJson.invoke(reader, input, inputType.get(callback)), sent)
          : sent;
    } catch (InvocationTargetException rejected) {
      return new Arguments.Unreadable("they do not fit the tool's parameters");
    } catch (JavaValues.TooLargeException e) {
      return new Arguments.Unreadable(String.valueOf(e.getMessage()));
    }
  }

  private Arguments augmented(ToolCallback callback, String input, Arguments sent)
      throws ReflectiveOperationException {
    Class<?> type = callback.getClass();
    var delegate = (ToolCallback) PrivateMembers.field(type, "delegate").get(callback);
    if (!(sent instanceof Arguments.Values all)
        || !PrivateMembers.field(type, "removeAugmentedArgumentsAfterProcessing")
            .getBoolean(callback)) {
      return received(delegate, input, sent);
    }
    var added = (Class<?>) PrivateMembers.field(type, "augmentedArgumentsClass").get(callback);
    Map<String, @Nullable Object> rest = new LinkedHashMap<>(all.values());
    for (RecordComponent argument : added.getRecordComponents()) {
      rest.remove(argument.getName());
    }
    return received(delegate, Json.write(rest), new Arguments.Values(rest));
  }

  private static Arguments fields(@Nullable Object request, Arguments sent) {
    if (request == null) {
      return new Arguments.Values(new LinkedHashMap<>());
    }
    Map<String, @Nullable Object> fields =
        Json.asObject(JavaValues.arguments(List.of("input"), new Object[] {request}).get("input"));
    return fields == null ? sent : new Arguments.Values(fields);
  }
}
