package deliberate.internal.history;

import deliberate.internal.store.StoreException;
import deliberate.internal.thread.BackgroundTasks;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The conversations that are in memory, within one budget of bytes. The one that was used longest
 * ago is let go first, and is read from the store again if it comes back.
 */
final class ConversationCache {
  private static final int STORE_EVERY_MILLIS = 50;

  private final long budget;
  private final Function<String, StoredHistory> histories;
  private final BackgroundTasks background;
  private final Map<String, Slot> slots = new LinkedHashMap<>(16, 0.75f, true);

  /** Those with events that are not in the store yet, and the bytes that these take. */
  private final Map<Conversation, Long> waiting = new HashMap<>();

  private long bytes;
  private long waitingBytes;
  private boolean isStoring;
  private volatile boolean lostSome;

  private record Slot(Conversation conversation, long bytes) {}

  ConversationCache(
      long budget, Function<String, StoredHistory> histories, BackgroundTasks background) {
    this.budget = budget;
    this.histories = histories;
    this.background = background;
  }

  synchronized Conversation get(String key) {
    return slots
        .computeIfAbsent(
            key, unused -> new Slot(new Conversation(key, histories.apply(key), this, false), 0))
        .conversation();
  }

  /** For a run with no conversation. No conversation's key can look like its key. */
  Conversation ofOneRun() {
    String key =
        "run "
            + ThreadLocalRandom.current().nextLong()
            + " "
            + ThreadLocalRandom.current().nextLong();
    return new Conversation(key, histories.apply(key), this, true);
  }

  /** A conversation that takes more than this is searched in the store. */
  long mostForOne() {
    return budget / 4;
  }

  /** Returns false if another copy of the conversation has taken this one's place. */
  synchronized boolean update(Conversation conversation, long size, long unsent) {
    setWaiting(conversation, unsent);
    Slot old = slots.get(conversation.key);
    if (old != null && !old.conversation().equals(conversation)) {
      return false;
    }
    slots.put(conversation.key, new Slot(conversation, size));
    bytes += size - (old == null ? 0 : old.bytes());
    return true;
  }

  /** Stops counting it, unless it has events to store. */
  synchronized void forget(Conversation conversation) {
    Slot slot = slots.get(conversation.key);
    if (slot != null
        && slot.conversation().equals(conversation)
        && !waiting.containsKey(conversation)) {
      slots.remove(conversation.key);
      bytes -= slot.bytes();
    }
  }

  /** Half of the budget may wait out an outage. */
  synchronized boolean hasRoomToWait(Conversation conversation, long unsent) {
    return waitingBytes - waiting.getOrDefault(conversation, 0L) + unsent <= budget / 2;
  }

  void requireNothingLost() {
    if (lostSome) {
      throw new StoreException(
          "more history than fits in memory was kept from the store; restart this process");
    }
  }

  /** Brings it back within its budget. The caller must hold no conversation's lock. */
  void trim() {
    for (int left = count(); left > 0; left--) {
      Conversation oldest = oldestIfOverBudget();
      if (oldest == null) {
        return;
      }
      oldest.unload();
    }
  }

  synchronized List<Conversation> all() {
    return slots.values().stream().map(Slot::conversation).toList();
  }

  void storeWaiting() {
    List<Conversation> due;
    synchronized (this) {
      due = List.copyOf(waiting.keySet());
    }
    due.forEach(Conversation::store);
  }

  private synchronized int count() {
    return bytes > budget ? slots.size() : 0;
  }

  private synchronized @Nullable Conversation oldestIfOverBudget() {
    // The last one stays: it is in use, and each of its calls would read all of it again.
    if (bytes <= budget || slots.size() <= 1) {
      return null;
    }
    // Looking it up makes it the newest, so that no other thread picks it too.
    return Objects.requireNonNull(slots.get(slots.keySet().iterator().next())).conversation();
  }

  private void setWaiting(Conversation conversation, long unsent) {
    Long before = waiting.remove(conversation);
    waitingBytes -= before == null ? 0 : before;
    if (unsent == 0) {
      return;
    }
    if (waitingBytes > budget / 4 * 3 && conversation.hasLostSome()) {
      // There is not even room to remember which conversations have a gap.
      lostSome = true;
      return;
    }
    waiting.put(conversation, unsent);
    waitingBytes += unsent;
    if (!isStoring) {
      background.repeat("store conversations' history", STORE_EVERY_MILLIS, 1, this::storeWaiting);
      isStoring = true;
    }
  }
}
