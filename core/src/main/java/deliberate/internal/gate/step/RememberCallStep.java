package deliberate.internal.gate.step;

import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.internal.history.ConversationMemory;
import deliberate.internal.journal.format.RedactedFork;
import deliberate.internal.policy.Arguments;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.policy.Policy;
import org.jspecify.annotations.Nullable;

/** Adds each call to its conversation's {@code history}, for later rules. */
public record RememberCallStep(ConversationMemory memory) implements Step {
  /** Before the tool starts, so that a call made meanwhile, or after a crash, sees this one. */
  @Override
  public @Nullable Refusal before(GatedCall call) {
    if (call.policy().needs(Policy::readsHistory)) {
      remember(call, Outcome.Status.UNKNOWN, call.fork().id());
    }
    return null;
  }

  @Override
  public void ended(GatedCall call, Outcome outcome) {
    boolean isKnown = call.isAdmitted() && call.policy().needs(Policy::readsHistory);
    remember(call, outcome.status(), isKnown ? call.fork().id() : null);
  }

  private void remember(GatedCall call, Outcome.Status status, @Nullable String id) {
    if (call.asRun().judged() instanceof Arguments.Values judged) {
      var called =
          new ConversationEvent.Called(
              call.tool(),
              call.call().serverName(),
              judged.values(),
              RedactedFork.word(status),
              id);
      if (id != null && status != Outcome.Status.UNKNOWN && call.call().modelHookReportsResult()) {
        memory.remember(call.scope(), called);
      } else {
        memory.rememberNow(call.scope(), called);
      }
    }
  }
}
