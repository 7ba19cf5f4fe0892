package deliberate.internal.history;

import deliberate.internal.call.Call;
import deliberate.internal.history.Conversation.Reading;
import deliberate.internal.policy.ConversationHistory;
import deliberate.internal.policy.ConversationView;
import deliberate.internal.policy.PolicyInput;
import deliberate.internal.run.CallScope;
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

  /** Whether a rule has read the conversation's own history. */
  public boolean wasRead() {
    return calls != null && calls.changesSeen() != null;
  }

  /** For the next judgement of a call that could not start on this past. */
  public CallPast again() {
    return new CallPast(
        scope, Objects.requireNonNull(calls).again(), Objects.requireNonNull(texts).conversation());
  }

  public boolean hasChangedSince(CallPast earlier) {
    return calls != null
        && earlier.calls != null
        && !Objects.equals(calls.changesSeen(), earlier.calls.changesSeen());
  }

  /** Judges again until the call is added or refused. This process adds no other meanwhile. */
  boolean startAfresh(StoredHistory.Entry call, Predicate<CallPast> mayStillRun) {
    Conversation own = Objects.requireNonNull(calls).conversation();
    Conversation callers = Objects.requireNonNull(texts).conversation();
    // In one order, since each of two conversations may be the other's caller.
    boolean isOwnFirst = own.key.compareTo(callers.key) <= 0;
    synchronized (isOwnFirst ? own : callers) {
      synchronized (isOwnFirst ? callers : own) {
        for (CallPast again = again(); ; again = again.again()) {
          if (!mayStillRun.test(again)) {
            return false;
          } else if (own.start(call, Objects.requireNonNull(again.calls))) {
            return true;
          }
        }
      }
    }
  }
}
