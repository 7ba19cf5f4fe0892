package deliberate.internal.agent.genai.hook;

import com.google.common.collect.ImmutableMap;
import com.google.genai.JsonSerializable;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.Call;
import deliberate.internal.call.JavaResults;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.config.CaptureConfig;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.value.JavaValues;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The SDK is about to run a Java method for the model. It shows the model whatever is thrown. */
public record FunctionCallHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) {
    Method method = hooked.get(Method.class);
    Map<?, ?> args = hooked.get(Map.class);
    SentArguments sent = GeminiContents.arguments(args, services.capture());
    // The SDK converts nothing, and passes only what the method declares.
    List<String> names = Arrays.stream(method.getParameters()).map(Parameter::getName).toList();
    Call call =
        Call.of(GenerateContentHook.SOURCE, method.getName(), null, sent)
            .judgedAs(JavaValues.judged(names, names.stream().map(args::get).toArray()))
            .restorable(
                restored ->
                    JavaValues.judged(
                        names, names.stream().map(restored.over(args)::get).toArray()))
            .askedIn(CaptureConfig.Style.INLINE);
    Admission admission = services.gate().enter(call, services.scopes().here(hooked.owner()));
    if (admission instanceof Admission.Refused refused) {
      hooked.raise(new ErrorForModel(refused.refusal().message()));
      return;
    }
    AdmittedCall admitted = admission.orThrow();
    SentArguments restored = admitted.restoredArguments();
    if (restored != null) {
      // Some releases declare the parameter as Guava's map.
      Map<String, Object> values = restored.over(args);
      hooked.replace(
          args, args instanceof ImmutableMap<?, ?> ? ImmutableMap.copyOf(values) : values);
    }
    admitted.willInvoke(method.getName(), true);
    hooked.runAs(admitted, new MethodResults(admitted.javaFormat()));
  }

  /** The SDK writes any value as JSON, so a replacement need not have the method's type. */
  private record MethodResults(ResultFormat java) implements ResultFormat {
    @Override
    public ToolResult read(@Nullable Object result) throws ReflectiveOperationException {
      boolean isPlain = result == null || result instanceof String || java != JavaResults.WHOLE;
      // A getter may show the model what no field does.
      return isPlain
          ? java.read(result)
          : ToolResult.success(JsonSerializable.toJsonString(result));
    }

    @Override
    public @Nullable Object write(ToolResult replacement, @Nullable Object original) {
      if (replacement.isError()) {
        throw new ErrorForModel(replacement.text());
      }
      if (replacement.masker() != null && !(original instanceof String)) {
        try {
          return Json.parse(replacement.text());
        } catch (JsonException plainText) { // It was a number or a name.
        }
      }
      return replacement.text();
    }

    /** The model is never shown the method's own exception, so nor is it shown a changed copy. */
    @Override
    public RuntimeException writeError(ToolResult replacement, Throwable original) {
      boolean hidden = original instanceof InvocationTargetException;
      return new ErrorForModel(hidden ? original.toString() : replacement.text());
    }
  }

  /** The model is given its {@code toString}, which is the message alone. */
  private static final class ErrorForModel extends RuntimeException {
    ErrorForModel(String message) {
      super(message, null, false, false);
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString")
    public String toString() {
      return String.valueOf(getMessage());
    }
  }
}
