package deliberate.internal.history;

import deliberate.api.Principal;
import deliberate.internal.activepolicy.ActivePolicy;
import deliberate.internal.call.Call;
import deliberate.internal.origin.ConversationTexts;
import deliberate.internal.origin.SourcedText;
import deliberate.internal.origin.TextParts;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.policy.Policy;
import deliberate.internal.policy.PolicyInput;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import deliberate.internal.store.ChangeResult;
import deliberate.internal.store.Transaction;
import deliberate.internal.thread.BackgroundTasks;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the rules remember of each conversation, or of the run where there is none. A conversation's
 * events are in the store; what is here is a cache, brought up to date when a rule reads it.
 */
public final class ConversationMemory {
  private final ActivePolicy policy;
  private final ConversationCache cache;

  public ConversationMemory(
      ActivePolicy policy, Function<String, StoredHistory> histories, BackgroundTasks background) {
    this.policy = policy;
    cache = new ConversationCache(policy.get().config().memoryBytes(), histories, background);
  }

  /** A call, with the past that these rules may ask about. */
  public PolicyInput input(Policy rules, Call call, CallScope scope, Instant now) {
    return past(rules, scope, false).input(call, now);
  }

  /**
   * The past for one judgement by these rules.
   *
   * @param willStart whether the call goes through {@link #start} if the rules allow it. In a loop,
   *     the rules can then read what is in memory, and one trip to the store does for both.
   */
  public CallPast past(Policy rules, CallScope scope, boolean willStart) {
    if (!rules.readsPast() && !rules.tracksFiles()) {
      return new CallPast(scope);
    }
    Conversation own = conversation(scope);
    Conversation texts = scope.inside() == null ? own : conversation(scope.outermost());
    return new CallPast(scope, own.read(willStart && isInLoop(scope)), texts);
  }

  /**
   * Adds a call that is about to run. If the past on which it was judged has changed meanwhile, on
   * any replica, it is added only if {@code mayStillRun} says so of the new past.
   *
   * @param payment must succeed in the same step; with one, an outage is thrown
   * @return overtaken only if {@code mayStillRun} said no
   */
  public ChangeResult start(
      CallPast judgedOn,
      ConversationEvent.Called call,
      @Nullable Predicate<Transaction> payment,
      Predicate<CallPast> mayStillRun) {
    CallScope scope = judgedOn.scope;
    StoredHistory.Entry entry = entry(call, scope);
    var reading = judgedOn.calls != null ? judgedOn.calls : conversation(scope).read(false);
    ChangeResult result = reading.conversation().start(entry, reading, payment);
    if (result == ChangeResult.OVERTAKEN) {
      result = judgedOn.startAfresh(entry, payment, mayStillRun);
    }
    if (scope.conversation() == null) {
      scope.run().setHasHistory();
    }
    cache.trim();
    return result;
  }

  /**
   * Keeps an event of a loop in which a model is asked next, if a rule may ask about it. No other
   * replica needs it before the model has answered, so it is stored with the next call, or at the
   * end of the answer.
   */
  public void remember(CallScope scope, ConversationEvent event) {
    remember(scope, event, isInLoop(scope));
  }

  /** The same, for an event that the conversation's next call may need at once, on any replica. */
  public void rememberNow(CallScope scope, ConversationEvent event) {
    remember(scope, event, false);
  }

  /** A model is shown this message of the user's or the system's. */
  public void told(CallScope scope, String text) {
    remember(scope, new ConversationEvent.Told(text));
  }

  /** A model is shown this result. Some messages do not name their tool. */
  public void returned(CallScope scope, @Nullable String tool, String text) {
    remember(scope, new ConversationEvent.Returned(tool == null ? "" : tool, text));
  }

  /** After an erasure: each conversation is read from the store again when it is next needed. */
  public void forgetStored() {
    cache.all().forEach(Conversation::unloadIfStored);
  }

  /** For a process that is ending. */
  public void storeAll() {
    cache.storeWaiting();
  }

  private void remember(CallScope scope, ConversationEvent event, boolean mayWait) {
    if (!policy.get().needs(rules -> rules.remembers(event))) {
      return;
    }
    if (!(event instanceof ConversationEvent.Told told)) {
      add(event instanceof ConversationEvent.Called ? scope : scope.outermost(), event, mayWait);
    } else if (scope.retrieves()) {
      var documents = new ConversationEvent.Returned(ConversationTexts.RETRIEVAL, told.text());
      add(scope.outermost(), documents, mayWait);
    } else if (scope.hearsUser()) {
      // A sub-agent's prompt was written by a model, which may have copied it from anywhere.
      add(scope, told, mayWait);
    }
    cache.trim();
  }

  private void add(CallScope scope, ConversationEvent event, boolean mayWait) {
    Conversation conversation = conversation(scope);
    SourcedText text = event.sourcedText();
    if (text == null || text.length() <= TextParts.LONGEST_WHOLE) {
      conversation.add(entry(event, scope), text, mayWait);
    } else if (!conversation.has(text.fingerprint())) {
      Consumer<ConversationEvent> add =
          part -> conversation.add(entry(part, scope), part.sourcedText(), false);
      try {
        split(event, text.length(), add);
      } catch (OutOfMemoryError noRoom) {
        add.accept(new ConversationEvent.TooLong());
      }
      conversation.addedInParts(text.fingerprint());
    }
    if (scope.conversation() == null) {
      scope.run().setHasHistory();
    } else if (mayWait) {
      scope.run().tellWhenAnswered(conversation);
    }
  }

  private static void split(
      ConversationEvent event, int length, Consumer<ConversationEvent> parts) {
    if (length > ConversationTexts.MAX_CHARS) {
      parts.accept(new ConversationEvent.TooLong());
    } else if (event instanceof ConversationEvent.Told told) {
      TextParts.ofProse(told.text(), part -> parts.accept(new ConversationEvent.Told(part)));
    } else if (event instanceof ConversationEvent.Returned result) {
      TextParts.ofResult(
          result.text(), part -> parts.accept(new ConversationEvent.Returned(result.tool(), part)));
    }
  }

  private static boolean isInLoop(CallScope scope) {
    return scope.run().origin() == RunState.Origin.INVOCATION;
  }

  private static StoredHistory.Entry entry(ConversationEvent event, CallScope scope) {
    Principal who = scope.principal();
    return new StoredHistory.Entry(event, scope.conversation(), who == null ? null : who.id());
  }

  private Conversation conversation(CallScope scope) {
    String key = scope.conversationKey();
    return key == null ? (Conversation) scope.run().ownMemory(cache::ofOneRun) : cache.get(key);
  }
}
