package deliberate.internal.gate.step;

import deliberate.api.Refusal;
import deliberate.internal.call.ToolResult;
import deliberate.internal.history.ConversationMemory;
import deliberate.internal.notice.Notices;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.policy.Policy;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import org.jspecify.annotations.Nullable;

/** Keeps what a tool returned, so that rules can trace a later call's values to it. */
public record RememberResultStep(ConversationMemory memory, Notices notices) implements Step {
  /** A tool's labels count from its start, so that no way of ending can lose them. */
  @Override
  public @Nullable Refusal before(GatedCall call) {
    String serverName = call.call().serverName();
    if (call.policy().needs(rules -> rules.labelsResultsOf(call.tool(), serverName))) {
      memory.remember(call.scope(), ConversationEvent.Returned.started(call.tool(), serverName));
    }
    return null;
  }

  /**
   * In a hooked loop, a result counts from when the model is shown it: the other calls of the same
   * answer were chosen before that, and cannot have come from it.
   */
  @Override
  public ResultUse resultUse(GatedCall call) {
    boolean traced =
        call.policy().needs(Policy::readsOrigins) && !call.call().modelHookReportsResult();
    return traced ? ResultUse.READS : ResultUse.NONE;
  }

  @Override
  public ToolResult after(GatedCall call, ToolResult result) {
    if (resultUse(call) == ResultUse.NONE) {
      return result;
    }
    CallScope reader = call.scope().outermost();
    if (reader.run().origin() == RunState.Origin.API) {
      // With no model's request to show the user's words, the run's task stands for them.
      memory.told(reader, reader.task());
    }
    for (String text : result.texts()) {
      if (!text.isEmpty()) {
        memory.rememberNow(call.scope(), new ConversationEvent.Returned(call.tool(), text));
      }
    }
    if (result.unread() != null) {
      String warning =
          "the result of %s holds %s, whose values untrusted-arguments and origin() cannot trace;"
              + " return text, or plain objects and lists";
      notices.warnOnce("unread " + call.tool(), warning.formatted(call.tool(), result.unread()));
    }
    if (reader.run().origin() == RunState.Origin.PROCESS && reader.conversation() == null) {
      notices.warnOnce(
          "process results",
          call.tool()
              + " ran outside any run, so its results are traced for all of this process's callers"
              + " together, and calls are denied once there is too much text; give each request a"
              + " run with Deliberate.startRun");
    }
    return result;
  }
}
