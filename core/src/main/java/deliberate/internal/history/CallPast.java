package deliberate.internal.history;

import deliberate.internal.call.Call;
import deliberate.internal.history.Conversation.Reading;
import deliberate.internal.policy.ConversationHistory;
import deliberate.internal.policy.ConversationView;
import deliberate.internal.policy.PolicyInput;
import deliberate.internal.run.CallScope;
import deliberate.internal.store.ChangeResult;
import deliberate.internal.store.Transaction;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The past on which a call is judged once. It has no readings if no rule asks about the past. */
public final class CallPast {
  private static final ConversationView NONE = ConversationView.of(new ConversationHistory());

  final CallScope scope;
  final @Nullable Reading calls;

  /** A sub-agent has calls of its own, but its caller's texts. */
  private final @Nullable Reading texts;

  /** For rules that do not ask about the past. */
  CallPast(CallScope scope) {
    this.scope = scope;
    calls = null;
    texts = null;
  }

  CallPast(CallScope scope, Reading calls, Conversation callers) {
    this.scope = scope;
    this.calls = calls;
    texts = callers.equals(calls.conversation()) ? calls : callers.read(false);
  }

  public PolicyInput input(Call call, Instant now) {
    return new PolicyInput(
        call.tool(),
        call.serverName(),
        Objects.requireNonNullElse(scope.agent(), ""),
        call.forRules(),
        scope.principal(),
        now,
        calls == null ? NONE : calls.view,
        texts == null ? NONE : texts.view,
        call.mcpFacts(),
        Map.of());
  }

  /** Whether the rules have read it without asking the store. */
  public boolean isAssumed() {
    return calls != null && calls.isAssumed();
  }

  /**
   * Judges again until the call is refused or not overtaken. This process adds no other meanwhile.
   */
  ChangeResult startAfresh(
      StoredHistory.Entry call,
      @Nullable Predicate<Transaction> payment,
      Predicate<CallPast> mayStillRun) {
    Reading last = Objects.requireNonNull(calls);
    Conversation own = last.conversation();
    Conversation callers = Objects.requireNonNull(texts).conversation();
    // In one order, since each of two conversations may be the other's caller.
    boolean isOwnFirst = own.key.compareTo(callers.key) <= 0;
    synchronized (isOwnFirst ? own : callers) {
      synchronized (isOwnFirst ? callers : own) {
        ChangeResult result = ChangeResult.OVERTAKEN;
        while (result == ChangeResult.OVERTAKEN) {
          last = last.again();
          if (!mayStillRun.test(new CallPast(scope, last, callers))) {
            break;
          }
          result = own.start(call, last, payment);
        }
        return result;
      }
    }
  }
}
