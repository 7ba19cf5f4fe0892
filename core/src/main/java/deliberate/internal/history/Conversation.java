package deliberate.internal.history;

import deliberate.internal.json.Json;
import deliberate.internal.origin.SourcedText;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.policy.ConversationHistory;
import deliberate.internal.run.RunState;
import deliberate.internal.store.StoreException;
import java.util.ArrayList;
import java.util.List;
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
  private final ConversationHistory history = new ConversationHistory(this, this::beforeReading);

  /** While this is set, the history has the unsent events already, and nothing is stored. */
  private boolean isOnlyInMemory;

  private long unsentBytes;
  private boolean lostSome;
  private boolean isFresh;
  private boolean readsTextsFromStore;

  private record Unsent(StoredHistory.Entry entry, @Nullable SourcedText text, long bytes) {}

  Conversation(String key, StoredHistory stored, ConversationCache cache, boolean isOneRun) {
    this.key = key;
    this.stored = stored;
    this.cache = cache;
    this.isOneRun = isOneRun;
    isOnlyInMemory = isOneRun;
  }

  /** For one call's rules. The first of them to read it brings it up to date. */
  synchronized ConversationHistory forJudging() {
    isFresh = false;
    return history;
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
        unsent.clear();
        unsentBytes = 0;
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

  private void beforeReading() {
    if (isOnlyInMemory) {
      return;
    }
    cache.requireNothingLost();
    if (!isFresh) {
      exchange(true);
      if (stored.requireWritersCaughtUp()) {
        catchUp();
      }
      isFresh = true;
      report();
    }
    stored.requireWhole();
  }

  private void exchange(boolean mustRead) {
    if (isOnlyInMemory) {
      return;
    }
    boolean hasRead = false;
    while (!unsent.isEmpty() || lostSome) {
      if (stored.append(unsent.stream().map(Unsent::entry).toList(), lostSome)) {
        unsent.forEach(event -> learn(event.entry().event(), event.text()));
        unsent.clear();
        lostSome = false;
      } else {
        catchUp();
        // Another process may have seen a message first, and know whose it is.
        unsent.removeIf(event -> event.text() != null && history.has(event.text().fingerprint()));
      }
      unsentBytes = unsent.stream().mapToLong(Unsent::bytes).sum();
      hasRead = true;
    }
    if (mustRead && !hasRead) {
      catchUp();
    }
  }

  private void catchUp() {
    stored.catchUp(event -> learn(event, event.sourcedText()));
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
    isFresh = false;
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
