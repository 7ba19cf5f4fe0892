package deliberate.internal.agent.springai.hook;

import static deliberate.internal.agent.springai.hook.ChatInvocations.SOURCE;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.Call;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.run.CallScope;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;

/** Takes one Spring AI call through the gate, at whichever layer it is met. */
final class SpringAiAdapter {
  /** The gate's answer, and the text that the callback must be given. */
  record Entry(Admission admission, @Nullable String input) {}

  private final AdapterServices services;
  private final SpringAiArguments declaredTypes = new SpringAiArguments();

  SpringAiAdapter(AdapterServices services) throws ReflectiveOperationException {
    this.services = services;
  }

  /** The manager is about to call this callback. */
  Entry dispatching(ToolCallback callback, @Nullable String id, String input, CallScope scope) {
    return pass(callback, SpringAiMessages.givenId(id), input, scope, false);
  }

  /** A callback has been called, by whatever code. */
  Entry entering(ToolCallback callback, @Nullable String input, CallScope scope) {
    return pass(callback, null, input, scope, true);
  }

  /** The model has called a tool that the application does not have. */
  void missing(AssistantMessage.ToolCall call, CallScope scope) {
    SentArguments sent = services.capture().read(call.arguments());
    String tool = String.valueOf(call.name());
    services
        .announcements()
        .missing(Call.of(SOURCE, tool, SpringAiMessages.givenId(call.id()), sent), scope);
  }

  private Entry pass(
      ToolCallback callback,
      @Nullable String id,
      @Nullable String input,
      CallScope scope,
      boolean entering) {
    String tool = callback.getToolDefinition().name();
    String callee = "callback of " + tool;
    String clean = input;
    Call call;
    String method;
    try {
      SentArguments sent = services.capture().read(input);
      clean = sent.stripped() ? sent.json() : input;
      Object layer = entering ? callback : ToolCallingManagerHook.class;
      call = Call.of(SOURCE, tool, id, sent).atLayer(layer, entering ? callee : null);
      call = McpToolNamesHook.describe(call, callback);
      if (clean != null && clean.length() <= Capture.MAX_ARGUMENT_CHARS) {
        Call plain = call;
        call =
            typed(plain, callback, clean, sent)
                .restorable(restored -> typed(plain, callback, restored.json(), restored).judged());
      }
      method =
          callback instanceof MethodToolCallback typed
              ? declaredTypes.method(typed).getName()
              : null;
    } catch (ReflectiveOperationException | RuntimeException | LinkageError fault) {
      return new Entry(services.gate().onFault(tool, scope, fault), clean);
    }
    Admission admission = services.gate().enter(entering ? call : call.inHookedLoop(), scope);
    if (admission instanceof AdmittedCall admitted) {
      admitted.willInvoke(method == null ? callee : method, method != null);
      SentArguments restored = admitted.restoredArguments();
      clean = restored == null ? clean : restored.json();
    }
    return new Entry(admission, clean);
  }

  private Call typed(Call plain, ToolCallback callback, String input, SentArguments sent)
      throws ReflectiveOperationException {
    Call call = plain.judgedAs(declaredTypes.received(callback, input, sent.arguments()));
    return WrappedCallbacks.reader().describe(call, callback, input);
  }
}
