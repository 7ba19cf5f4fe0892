package deliberate.internal.gate.step;

import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.internal.history.CallPast;
import deliberate.internal.history.ConversationMemory;
import deliberate.internal.journal.format.RedactedFork;
import deliberate.internal.policy.Arguments;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.policy.Policy;
import deliberate.internal.store.ChangeResult;
import deliberate.internal.store.Transaction;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Adds each call to its conversation's {@code history}, for later rules. */
public record RememberCallStep(ConversationMemory memory) implements Step {
  static boolean startsInHistory(GatedCall call) {
    return call.policy().needs(Policy::readsHistory)
        && call.asRun().judged() instanceof Arguments.Values;
  }

  /**
   * Before the tool starts, so that a call made meanwhile, or after a crash, sees this one. Of two
   * calls that were judged together, the second to get here is judged again, and sees the first.
   */
  @Override
  public @Nullable Refusal before(GatedCall call) {
    return call.isCountedAndRemembered || !startsInHistory(call) ? null : start(call, null);
  }

  /** Does nothing if the payment cannot be made in the same step. */
  @Nullable Refusal start(GatedCall call, @Nullable Predicate<Transaction> payment) {
    Ruling first = Objects.requireNonNull(call.ruling);
    Predicate<CallPast> mayStillRun =
        past -> {
          call.ruling = Ruling.of(call, past);
          return !first.isEnforced() || call.ruling.asksNoMoreThan(first);
        };
    call.hasStarted = true;
    ChangeResult result =
        memory.start(first.past(), called(call, Outcome.Status.UNKNOWN), payment, mayStillRun);
    call.isCountedAndRemembered = result == ChangeResult.MADE;
    return result == ChangeResult.OVERTAKEN
        ? Objects.requireNonNull(call.ruling).refuseOvertaken(call)
        : null;
  }

  @Override
  public void ended(GatedCall call, Outcome outcome) {
    if (!(call.asRun().judged() instanceof Arguments.Values)) {
      return;
    }
    ConversationEvent.Called called = called(call, outcome.status());
    if (call.hasStarted
        && call.isAdmitted()
        && outcome.status() != Outcome.Status.UNKNOWN
        && call.call().modelHookReportsResult()) {
      memory.remember(call.scope(), called);
    } else {
      memory.rememberNow(call.scope(), called);
    }
  }

  private static ConversationEvent.Called called(GatedCall call, Outcome.Status status) {
    return new ConversationEvent.Called(
        call.tool(),
        call.call().serverName(),
        ((Arguments.Values) call.asRun().judged()).values(),
        RedactedFork.word(status),
        call.hasStarted ? call.fork().id() : null);
  }
}
