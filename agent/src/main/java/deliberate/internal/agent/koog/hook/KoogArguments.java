package deliberate.internal.agent.koog.hook;

import ai.koog.agents.core.tools.ToolBase;
import ai.koog.agents.core.tools.reflect.ToolFromCallable;
import ai.koog.prompt.message.MessagePart;
import ai.koog.serialization.JSONElement;
import ai.koog.serialization.JSONObject;
import ai.koog.serialization.JSONSerializer;
import ai.koog.serialization.kotlinx.KotlinxJSONElementMappersKt;
import ai.koog.serialization.kotlinx.KotlinxSerializer;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.policy.Arguments;
import deliberate.internal.tool.Parameters;
import deliberate.internal.value.JavaValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import kotlin.Unit;
import kotlin.reflect.KParameter;
import kotlinx.serialization.json.JsonKt;
import kotlinx.serialization.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a tool will get. The tool's own reader and writer do that, so values are converted as
 * the tool converts them, and keep the names that the model sees.
 *
 * @param serializer the agent's; null outside an agent
 */
record KoogArguments(ToolBase<?, ?> tool, @Nullable JSONSerializer serializer) {

  Parameters declared() {
    var descriptor = tool.getDescriptor();
    return Parameters.of(
        Stream.concat(
                descriptor.getRequiredParameters().stream(),
                descriptor.getOptionalParameters().stream())
            .map(parameter -> parameter.getName())
            .toList());
  }

  /** For the dispatcher, which has the model's JSON. */
  Arguments received(MessagePart.Tool.Call call, SentArguments sent) {
    if (call.getArgs().length() > Capture.MAX_ARGUMENT_CHARS) {
      return sent.arguments();
    }
    Object decoded;
    try {
      var json = KotlinxJSONElementMappersKt.toKoogJSONObject(call.getArgsJson());
      decoded = tool.decodeArgs(json, serializer);
    } catch (Exception rejected) {
      return new Arguments.Unreadable("they do not fit the tool's parameters");
    }
    Arguments received = given(decoded).arguments();
    if (tool instanceof ToolFromCallable
        || !(received instanceof Arguments.Values written)
        || !(sent.arguments() instanceof Arguments.Values all)) {
      return received;
    }
    // A class may take a value that it never writes, such as one with no getter.
    Map<String, @Nullable Object> values = new LinkedHashMap<>(all.values());
    values.putAll(written.values());
    values.values().removeIf(Objects::isNull);
    return new Arguments.Values(values);
  }

  /** For the backstop, which has the object that the tool takes. */
  SentArguments given(@Nullable Object arguments) {
    try {
      String json = written(arguments);
      if (json == null) {
        return SentArguments.of(fields(arguments));
      }
      Map<String, @Nullable Object> values = new LinkedHashMap<>(Json.parseObject(json));
      values.values().removeIf(Objects::isNull);
      return SentArguments.of(values);
    } catch (JsonException | JavaValues.TooLargeException e) {
      return SentArguments.dropped("", String.valueOf(e.getMessage()));
    }
  }

  /** Null if there is no writer for them. */
  @SuppressWarnings("unchecked")
  private @Nullable String written(@Nullable Object arguments) {
    if (arguments instanceof JsonObject json) {
      return json.toString();
    }
    if (arguments instanceof JSONObject json) {
      return text(json);
    }
    if (serializer == null) {
      return null;
    }
    try {
      return text(((ToolBase<Object, ?>) tool).encodeArgs(arguments, withDefaults(serializer)));
    } catch (Exception readOnly) {
      return null;
    }
  }

  static String text(JSONElement json) {
    return KotlinxJSONElementMappersKt.toKotlinxJsonElement(json).toString();
  }

  /** Kotlin leaves out a value that equals its default, but the tool gets it all the same. */
  private static JSONSerializer withDefaults(JSONSerializer serializer) {
    if (!(serializer instanceof KotlinxSerializer kotlin)) {
      return serializer;
    }
    return new KotlinxSerializer(
        JsonKt.Json(
            kotlin.getJson(),
            settings -> {
              settings.setEncodeDefaults(true);
              return Unit.INSTANCE;
            }));
  }

  private static Map<String, @Nullable Object> fields(@Nullable Object arguments) {
    if (arguments instanceof ToolFromCallable.Args method) {
      Map<KParameter, Object> parameters = method.getParameters();
      List<String> names = parameters.keySet().stream().map(KParameter::getName).toList();
      return JavaValues.arguments(names, parameters.values().toArray());
    }
    var whole = JavaValues.arguments(List.of("input"), new @Nullable Object[] {arguments});
    return Objects.requireNonNullElse(Json.asObject(whole.get("input")), whole);
  }
}
