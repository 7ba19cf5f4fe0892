package deliberate.internal.agent.embabel.hook;

import static deliberate.internal.agent.embabel.hook.EmbabelObjects.SOURCE;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.field;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.find;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.is;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.toolName;

import deliberate.api.Refusal;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.springai.hook.WrappedCallbacks;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.Call;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.run.CallScope;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One call of a tool, on its way through the decorators that Embabel has put around it. */
final class EmbabelCall {
  private static final ThreadLocal<@Nullable EmbabelCall> RUNNING = new ThreadLocal<>();

  /** The tool and what it hands on to, outermost first. */
  private final List<Object> layers = new ArrayList<>();

  private final Set<Object> entered = new HashSet<>();
  private final AdapterServices services;
  private final String tool;
  private SentArguments sent;
  private String input;
  private String innerName;
  private boolean failed;

  /** Spring AI's callback inside the innermost tool, if the rules have what they need of it. */
  private @Nullable Object callback;

  EmbabelCall(AdapterServices services, Object outermost, String input)
      throws ReflectiveOperationException {
    this.services = services;
    tool = toolName(outermost);
    innerName = tool;
    sent = services.capture().read(input);
    this.input = sent.stripped() ? sent.json() : input;
    for (Object layer = outermost; layer != null && indexOf(layer) < 0; layer = delegate(layer)) {
      String name = toolName(layer);
      // A call has two names at most. Under a third, it meets the gate again.
      if (!name.equals(innerName) && !innerName.equals(tool)) {
        break;
      }
      innerName = name;
      layers.add(layer);
    }
  }

  /** The call that has passed the gate, if this is its first entry into one of its own methods. */
  static @Nullable EmbabelCall handedOn(HookedCall hooked) {
    EmbabelCall call = RUNNING.get();
    return call != null && call.input.equals(hooked.args()[0]) && call.enters(hooked) ? call : null;
  }

  boolean enters(HookedCall hooked) {
    int layer = indexOf(hooked.self());
    return layer >= 0 && entered.add(List.of(layer, hooked.owner(), hooked.args().length));
  }

  /** What the tool must be given, once the call has passed. */
  String input() {
    return input;
  }

  /** Whether the tool failed, which Embabel's decorators report as ordinary text. */
  boolean failed() {
    return failed;
  }

  void fail() {
    failed = true;
  }

  /**
   * Takes the call through the gate, and unless it is refused, runs the hooked method as its tool.
   */
  @Nullable Refusal pass(
      HookedCall hooked,
      UnaryOperator<Call> describe,
      @Nullable String id,
      CallScope scope,
      ResultFormat format)
      throws ReflectiveOperationException {
    Call call =
        typed(describe.apply(Call.of(SOURCE, tool, id, sent)))
            .restorable(
                restored -> {
                  sent = restored;
                  input = restored.json();
                  return typed(Call.of(SOURCE, tool, id, restored)).judged();
                });
    String method =
        callback == null ? EmbabelArguments.method(innermost()) : WrappedCallbacks.method(callback);
    Admission admission =
        services
            .gate()
            .enter(call, scope, services.gate().approvalWait(), EmbabelAsyncHook.isAwaited());
    if (admission instanceof Admission.Refused refused) {
      return refused.refusal();
    }
    AdmittedCall admitted = admission.orThrow();
    admitted.willInvoke(method == null ? callee(tool) : method, method != null);
    hooked.runAs(admitted, format);
    EmbabelCall outer = RUNNING.get();
    RUNNING.set(this);
    hooked.closeAtEnd(() -> RUNNING.set(outer));
    if (callback != null) {
      hooked.closeAtEnd(WrappedCallbacks.judged(callback, input));
    }
    return null;
  }

  /** Adds the innermost tool's name, and the arguments as it will receive them. */
  Call typed(Call plain) throws ReflectiveOperationException {
    Call call = plain.withServerName(innerName);
    if (input.length() > Capture.MAX_ARGUMENT_CHARS) {
      return call;
    }
    if (!is(innermost(), "agent.spi.support.springai.SpringToolCallbackWrapper")) {
      return call.judgedAs(EmbabelArguments.received(innermost(), input, sent.arguments()))
          .declaring(EmbabelArguments.declared(innermost()));
    }
    Object wrapped = field(innermost(), "callback");
    Call described = WrappedCallbacks.describe(call, wrapped, input);
    callback = described == null ? null : wrapped;
    return described == null ? call : described;
  }

  private Object innermost() {
    return layers.get(layers.size() - 1);
  }

  /** For a call that no dispatcher of Embabel's brought. It may be inside one of Spring AI's. */
  Call atBackstop(Call call) {
    return call.atLayer(new Layer(System.identityHashCode(layers.get(0))), callee(tool));
  }

  private record Layer(int tool) {}

  /** Spring AI's hooks use the same words, so a call that crosses both frameworks is known. */
  private static String callee(String tool) {
    return "callback of " + tool;
  }

  @SuppressWarnings("ReferenceEquality")
  private int indexOf(Object layer) {
    for (int i = 0; i < layers.size(); i++) {
      if (layers.get(i) == layer) {
        return i;
      }
    }
    return -1;
  }

  private static @Nullable Object delegate(Object tool) throws ReflectiveOperationException {
    if (is(tool, "agent.api.tool.DelegatingTool")) {
      return find(tool, "getDelegate");
    }
    return is(tool, "agent.core.support.RenamedTool") ? field(tool, "delegate") : null;
  }
}
