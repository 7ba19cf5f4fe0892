package deliberate.internal.history;

import deliberate.internal.json.Json;
import deliberate.internal.origin.SourcedText;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.policy.ConversationHistory;
import deliberate.internal.policy.ConversationView;
import deliberate.internal.run.RunState;
import deliberate.internal.store.ChangeResult;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What this process knows of one conversation, and its events that are not in the store yet. A run
 * that has no conversation has one of these too, which uses the store only if memory runs short.
 */
final class Conversation implements RunState.Memory {
  private static final int OWN_BYTES = 1_500;
  private static final int MAX_WAITING = 100;

  final String key;
  private final ConversationCache cache;
  private final boolean isOneRun;
  private final List<Unsent> unsent = new ArrayList<>();
  private StoredHistory stored;
  private final ConversationHistory history = new ConversationHistory();

  /** While this is set, the history has the unsent events already, and nothing is stored. */
  private boolean isOnlyInMemory;

  private long unsentBytes;
  private boolean lostSome;
  private boolean readsTextsFromStore;

  /** How many of the unsent events the history has already, although they are due to be stored. */
  private int learnedEarly;

  /** Whether the store was asked in this turn, so that it is unlikely to have more. */
  private boolean isLikelyWhole;

  /** Counts what can overturn a verdict: calls that start here, and what others have added. */
  private long changes;

  private record Unsent(StoredHistory.Entry entry, @Nullable SourcedText text, long bytes) {}

  Conversation(String key, StoredHistory stored, ConversationCache cache, boolean isOneRun) {
    this.key = key;
    this.stored = stored;
    this.cache = cache;
    this.isOneRun = isOneRun;
    isOnlyInMemory = isOneRun;
  }

  /** One judgement's use of the history. The first rule to read it brings it up to date. */
  final class Reading {
    final ConversationView view =
        new ConversationView(history, Conversation.this, () -> beforeReading(this));
    private final boolean mayAssume;
    private @Nullable StoredHistory caughtUpWith;

    /** Null until a rule has read the history. */
    private @Nullable Long changesSeen;

    private boolean isAssumed;

    /** Why the store could not say that no other call started first. No rule may read on. */
    private @Nullable StoreException unconfirmed;

    private Reading(boolean mayAssume) {
      this.mayAssume = mayAssume;
    }

    Conversation conversation() {
      return Conversation.this;
    }

    boolean isAssumed() {
      return isAssumed;
    }

    Reading again() {
      Reading next = new Reading(false);
      next.unconfirmed = unconfirmed;
      return next;
    }

    private boolean isOutOfDate() {
      return changesSeen != null && changesSeen != changes;
    }
  }

  /**
   * Begins a judgement.
   *
   * @param mayAssume whether the store need not be asked, since {@link #start} will find out if it
   *     had more
   */
  Reading read(boolean mayAssume) {
    return new Reading(mayAssume);
  }

  /**
   * Adds a call that is about to run, unless what its rules read may be out of date by now.
   *
   * @param payment must succeed in the same step; with one, an outage is thrown
   */
  synchronized ChangeResult start(
      StoredHistory.Entry call, Reading judgedOn, @Nullable Predicate<Transaction> payment) {
    boolean wasRead = judgedOn.changesSeen != null;
    if (judgedOn.isOutOfDate()) {
      return ChangeResult.OVERTAKEN;
    } else if (payment == null && (isOnlyInMemory || !wasRead)) {
      changes++;
      add(call, null, false);
      return ChangeResult.MADE;
    } else if (payment == null) {
      try {
        return startInStore(call, null);
      } catch (StoreException outage) {
        judgedOn.unconfirmed = outage;
        return ChangeResult.OVERTAKEN;
      }
    } else if (isOnlyInMemory) {
      // The run's other calls wait for the payment, which is worth it only if they could overtake.
      return wasRead && stored.pay(payment) ? start(call, judgedOn, null) : ChangeResult.UNCOUNTED;
    }
    ChangeResult result = startInStore(call, payment);
    // Asking rules that do not read the history again would not bring it up to date.
    return result == ChangeResult.OVERTAKEN && !wasRead ? ChangeResult.UNCOUNTED : result;
  }

  private ChangeResult startInStore(
      StoredHistory.Entry call, @Nullable Predicate<Transaction> payment) {
    ChangeResult result = append(List.of(call), payment);
    if (result == ChangeResult.MADE) {
      changes++;
      report();
    }
    return result;
  }

  synchronized boolean has(long fingerprint) {
    for (int i = isOnlyInMemory ? 0 : unsent.size(); i > 0; i--) {
      SourcedText text = unsent.get(i - 1).text();
      if (text != null && text.fingerprint() == fingerprint) {
        return true;
      }
    }
    return history.has(fingerprint);
  }

  /** For the cache, which is called with this object's lock held. */
  boolean hasLostSome() {
    return lostSome;
  }

  synchronized void addedInParts(long fingerprint) {
    history.addedInParts(fingerprint);
  }

  /** With {@code mayWait}, the event is stored together with the next one that may not. */
  synchronized void add(StoredHistory.Entry entry, @Nullable SourcedText text, boolean mayWait) {
    if (text != null && has(text.fingerprint())) {
      return;
    }
    // Another replica may have had the last turn.
    isLikelyWhole &= !(entry.event() instanceof ConversationEvent.Told);
    if (staysInMemory() && entry.event() instanceof ConversationEvent.Called) {
      history.add(entry.event(), null);
      return;
    }
    Unsent event = new Unsent(entry, text, bytesOf(entry.event()));
    unsent.add(event);
    unsentBytes += event.bytes();
    if (isOnlyInMemory) {
      history.add(entry.event(), text);
      if (history.bytes() + unsentBytes > cache.mostForOne()) {
        moveToStore();
      }
    }
    // A copy that has been replaced in the cache must not keep events from the one that replaced
    // it.
    if (!mayWait || unsentBytes > cache.mostForOne() || unsent.size() > MAX_WAITING || !report()) {
      store();
    }
  }

  @Override
  public synchronized void answered(boolean runEnded) {
    store();
    isLikelyWhole = false;
    if (runEnded && isOneRun) {
      cache.forget(this);
    }
  }

  /** Gives up its memory. What an outage keeps from the store goes on waiting. */
  synchronized void unload() {
    if (staysInMemory()) {
      return;
    }
    moveToStore();
    store();
    forgetWhatWasRead();
    report();
    cache.forget(this);
  }

  synchronized void unloadIfStored() {
    if (!isOnlyInMemory) {
      unload();
    }
  }

  /** Tries to store what is unsent. In an outage, the rule that next reads the history says so. */
  synchronized void store() {
    try {
      exchange(false);
    } catch (StoreException outage) {
      if (!cache.hasRoomToWait(this, unsentBytes)) {
        clearUnsent();
        lostSome = true;
      }
      report();
      // A damaged history is as plain to the other replicas as to this one.
      if (!(outage instanceof StoreException.Damaged)) {
        stored.fellBehind();
      }
    }
    report();
  }

  /** The process's own run has no end, so reading it from the store would take ever longer. */
  private boolean staysInMemory() {
    return isOneRun && history.hasTooManyCalls();
  }

  private void beforeReading(Reading reading) {
    if (reading.unconfirmed != null) {
      throw reading.unconfirmed;
    }
    if (!isOnlyInMemory) {
      cache.requireNothingLost();
      if (!stored.equals(reading.caughtUpWith)) {
        if (reading.mayAssume && assumeWhole()) {
          reading.isAssumed = true;
        } else {
          exchange(true);
          if (stored.requireWritersCaughtUp()) {
            catchUp();
          }
        }
        reading.caughtUpWith = stored;
        report();
      }
      stored.requireWhole();
    }
    if (reading.changesSeen == null) {
      reading.changesSeen = changes;
    }
  }

  /** Completes the history with the unsent events, and says whether that is likely to be all. */
  private boolean assumeWhole() {
    if (!isLikelyWhole || lostSome || stored.requireWritersCaughtUp()) {
      return false;
    }
    learnUnsent();
    return !readsTextsFromStore;
  }

  private void exchange(boolean mustRead) {
    if (isOnlyInMemory) {
      return;
    }
    if (mustRead && unsent.isEmpty() && !lostSome) {
      catchUp();
    }
    while ((!unsent.isEmpty() || lostSome) && append(List.of(), null) != ChangeResult.MADE) {
      catchUp();
      // Another process may have seen a message first, and know whose it is.
      unsent
          .subList(learnedEarly, unsent.size())
          .removeIf(event -> event.text() != null && history.has(event.text().fingerprint()));
      unsentBytes = unsent.stream().mapToLong(Unsent::bytes).sum();
    }
  }

  /** Stores the unsent events and then these calls, unless the store has more than was read. */
  private ChangeResult append(
      List<StoredHistory.Entry> calls, @Nullable Predicate<Transaction> payment) {
    List<StoredHistory.Entry> entries = new ArrayList<>();
    unsent.forEach(event -> entries.add(event.entry()));
    entries.addAll(calls);
    ChangeResult result = stored.append(entries, lostSome, payment);
    if (result != ChangeResult.MADE) {
      return result;
    }
    learnUnsent();
    calls.forEach(call -> learn(call.event(), null));
    clearUnsent();
    lostSome = false;
    isLikelyWhole = true;
    return result;
  }

  private void learnUnsent() {
    for (; learnedEarly < unsent.size(); learnedEarly++) {
      learn(unsent.get(learnedEarly).entry().event(), unsent.get(learnedEarly).text());
    }
  }

  private void clearUnsent() {
    unsent.clear();
    unsentBytes = 0;
    learnedEarly = 0;
  }

  private void catchUp() {
    stored.catchUp(
        event -> {
          changes++;
          learn(event, event.sourcedText());
        });
    isLikelyWhole = true;
  }

  private void learn(ConversationEvent event, @Nullable SourcedText text) {
    history.add(event, text);
    if (!readsTextsFromStore && history.bytes() > cache.mostForOne()) {
      history.readTextsFrom(stored::replay);
      readsTextsFromStore = true;
    }
  }

  private void moveToStore() {
    if (isOnlyInMemory) {
      isOnlyInMemory = false;
      forgetWhatWasRead();
    }
  }

  private void forgetWhatWasRead() {
    stored = stored.unread();
    history.clear();
    learnedEarly = 0;
    isLikelyWhole = false;
    readsTextsFromStore = false;
  }

  /** Returns whether the cache has this copy of the conversation. */
  private boolean report() {
    boolean waits = !isOnlyInMemory && (!unsent.isEmpty() || lostSome);
    return cache.update(
        this, OWN_BYTES + history.bytes() + unsentBytes, waits ? OWN_BYTES + unsentBytes : 0);
  }

  private static long bytesOf(ConversationEvent event) {
    if (event instanceof ConversationEvent.Called call) {
      return 300 + 4L * Json.write(call.args()).length();
    } else if (event instanceof ConversationEvent.Returned result) {
      return 300 + 2L * result.text().length();
    } else if (event instanceof ConversationEvent.Wrote wrote) {
      return 300 + 2L * wrote.files().toString().length();
    }
    return 300 + (event instanceof ConversationEvent.Told told ? 2L * told.text().length() : 0);
  }
}
