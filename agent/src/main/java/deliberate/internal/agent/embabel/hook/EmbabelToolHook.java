package deliberate.internal.agent.embabel.hook;

import deliberate.api.Refusal;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.springai.hook.WrappedCallbacks;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.run.CallScope;
import java.util.Objects;

/**
 * The backstop on every {@code Tool}, for a call by another loop, another tool or the application.
 */
public record EmbabelToolHook(AdapterServices services) implements Hook {
  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    EmbabelCall running = EmbabelCall.handedOn(hooked);
    if (running != null) {
      watchForFailure(hooked, running);
      return;
    }
    String input = Objects.requireNonNullElse((String) hooked.args()[0], "");
    var call = new EmbabelCall(services, hooked.self(), input);
    CallScope scope = services.scopes().here(EmbabelToolHook.class);
    Refusal refusal = call.pass(hooked, call::atBackstop, null, scope, new EmbabelResults(call));
    if (refusal != null) {
      hooked.skip(EmbabelResults.error(refusal.message()));
    } else {
      hooked.args()[0] = call.input();
      call.enters(hooked);
    }
  }

  /**
   * The innermost of Embabel's decorators sees an error as one, and the outer ones make it text.
   */
  private static void watchForFailure(HookedCall hooked, EmbabelCall call)
      throws ClassNotFoundException {
    if (EmbabelObjects.is(hooked.self(), "agent.spi.support.MetadataEnrichingTool")) {
      hooked.onThrow(thrown -> call.fail());
      hooked.observeResult(
          Object.class,
          result -> {
            if (EmbabelResults.isError(result)) {
              call.fail();
            }
          });
    } else if (EmbabelObjects.is(hooked.self(), "agent.spi.support.ExceptionSuppressingTool")) {
      hooked.observeResult(
          Object.class,
          result -> {
            if (call.failed() && !EmbabelResults.isError(result)) {
              WrappedCallbacks.reportsFailure(EmbabelObjects.text(result, "getContent"));
            }
          });
    }
  }
}
