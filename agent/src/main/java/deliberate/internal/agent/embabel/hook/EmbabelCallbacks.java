package deliberate.internal.agent.embabel.hook;

import static deliberate.internal.agent.embabel.hook.EmbabelObjects.field;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.is;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.springai.hook.WrappedCallbacks;
import deliberate.internal.call.Call;

/**
 * A streamed prompt's tools are run by Spring AI. Its dispatcher must judge a call as Embabel's
 * backstop will, so that the gate takes the two for one.
 */
record EmbabelCallbacks(AdapterServices services) implements WrappedCallbacks.ToolReader {
  private static final String PACKAGE = "agent.spi.support.springai.";

  @Override
  public Call describe(Call call, Object callback, String input)
      throws ReflectiveOperationException {
    if (is(callback, PACKAGE + "SpringAiToolCallbackListener")) {
      return describe(call, field(callback, "delegate"), input);
    }
    return is(callback, PACKAGE + "SpringToolCallbackAdapter")
        ? new EmbabelCall(services, field(callback, "tool"), input).typed(call)
        : call;
  }
}
