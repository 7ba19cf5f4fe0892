package deliberate.internal.history;

import deliberate.internal.erasure.ErasedValue;
import deliberate.internal.limit.LimitCharges;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.store.ChangeResult;
import deliberate.internal.store.ErasureRequest;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.Transaction;
import deliberate.internal.store.Transaction.Change;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One conversation's events in the store, encrypted, in one order for every process. The newest are
 * in a head document, which spills into numbered pages, so adding one costs the same however many
 * there are. Not safe for many threads.
 */
public final class StoredHistory {
  private static final int PAGE_CHARS = 2_000;

  private final Store store;
  private final StoreKey key;
  private final String conversation;
  private final Clock clock;
  private @Nullable String headKey;

  /** The head as it was last read or written, as text and parsed. Its events have been read. */
  private @Nullable String headText;

  private HistoryPage head = HistoryPage.NONE;
  private boolean hasExpiredPages;
  private StoreException.@Nullable Damaged damage;
  private @Nullable Tags lastTags;

  private record Tags(@Nullable String principal, Set<String> names) {}

  /** An event, and the conversation's id and the principal that an erasure finds it by. */
  record Entry(
      ConversationEvent event, @Nullable String conversation, @Nullable String principal) {}

  public StoredHistory(Store store, StoreKey key, String conversation, Clock clock) {
    this.store = store;
    this.key = key;
    this.conversation = conversation;
    this.clock = clock;
  }

  /** Erases the histories that are asked for, and returns how many. */
  public static long erase(Store store, StoreKey key, ErasureRequest erasure) {
    return HistoryPage.erase(store, key, erasure);
  }

  /**
   * Replaces a value, and returns in how many histories. Every event stays, so that rules still
   * know what was called.
   */
  public static long erase(Store store, StoreKey key, ErasedValue value, boolean dryRun) {
    return HistoryPage.rewrite(
        store,
        dryRun,
        (head, stored) -> {
          ConversationEvent event = EventCodec.decode(head, key.openBytes(head, stored));
          ConversationEvent left = EventCodec.erased(head, event, value);
          return left == null
              ? stored
              : key.seal(head, EventCodec.encode(left, !store.isSharedWithOlderReleases()));
        });
  }

  /** Encrypts every history under the newest key, and returns how many were not. */
  public static long reseal(Store store, StoreKey key) {
    return HistoryPage.rewrite(store, false, key::reseal);
  }

  /**
   * Stores these, unless others have added events that were not read yet. So one trip to the store
   * both writes and shows that nothing is missing.
   *
   * @param lostSome whether events before these could not be kept
   * @param payment work that must succeed in the same step
   * @return if overtaken, {@link #catchUp} must come first
   */
  ChangeResult append(
      List<Entry> entries, boolean lostSome, @Nullable Predicate<Transaction> payment) {
    String name = headKey();
    List<String> sealed = new ArrayList<>();
    Set<String> tags = new HashSet<>();
    for (Entry entry : entries) {
      sealed.add(
          key.seal(name, EventCodec.encode(entry.event(), !store.isSharedWithOlderReleases())));
      tags.addAll(tagsOf(entry));
    }
    Instant now = clock.instant();
    Instant keepUntil = now.plus(LimitCharges.CONVERSATION_LIFE);
    Map<String, Change> changes = new LinkedHashMap<>();
    HistoryPage grown = head.plus(sealed, tags, lostSome, now).writtenBy(store.leases().own());
    String json = grown.toJson();
    if (json.length() > PAGE_CHARS) {
      changes.put(HistoryPage.key(name, grown.number()), new Change(json, keepUntil));
      grown = grown.next();
      json = grown.toJson();
    }
    changes.put(name, new Change(json, keepUntil));
    ChangeResult result = store.countAndChangeIf(name, headText, changes, payment);
    if (result == ChangeResult.MADE) {
      head = grown;
      headText = json;
    }
    return result;
  }

  /** Makes a payment alone, for a history that is not stored. */
  boolean pay(Predicate<Transaction> payment) {
    return store.count(payment::test);
  }

  /** Hands over the events that others have added since the last time. */
  void catchUp(Consumer<ConversationEvent> reader) {
    String text = store.get(headKey());
    if (Objects.equals(text, headText)) {
      return;
    }
    HistoryPage newest = HistoryPage.parse(headKey(), text);
    // Otherwise the history expired or was erased, or the store was put back to an earlier state.
    boolean continues = newest.id().equals(head.id()) && newest.number() >= head.number();
    long from = continues ? head.number() : 0;
    int skipped = continues ? head.events().size() : 0;
    // What the reader is given before a failure must not be given again.
    for (long number = from; number < newest.number(); number++, skipped = 0) {
      String page = store.get(HistoryPage.key(headKey(), number));
      if (page == null) {
        hasExpiredPages = true;
      } else {
        readOrNote(HistoryPage.parse(headKey(), page), skipped, reader);
      }
      head = newest.emptyAt(number + 1);
      headText = "";
    }
    readOrNote(newest, skipped > newest.events().size() ? 0 : skipped, reader);
    head = newest;
    headText = text;
  }

  /**
   * Throws {@link StoreException} if some events cannot be had, so that no rule judges on a part.
   */
  void requireWhole() {
    if (damage != null) {
      throw damage;
    } else if (head.incomplete()) {
      throw new StoreException("a part of this conversation's history was lost in an outage");
    } else if (hasExpiredPages) {
      throw new StoreException("the start of this conversation's history has expired");
    }
  }

  /** Throws if a replica that worked on it is behind. Returns whether it must be read again. */
  boolean requireWritersCaughtUp() {
    return store.leases().requireCaughtUp(head.writers());
  }

  /** Returns once other replicas can tell that events are waiting here. */
  void fellBehind() {
    store.leases().fellBehind();
  }

  /** Hands over every event from the start. It is safe beside the other methods. */
  void replay(Consumer<ConversationEvent> reader) {
    StoredHistory again = unread();
    again.catchUp(reader);
    again.requireWhole();
  }

  /** The same history, with nothing read yet. */
  StoredHistory unread() {
    return new StoredHistory(store, key, conversation, clock);
  }

  private Set<String> tagsOf(Entry entry) {
    if (lastTags == null || !Objects.equals(lastTags.principal(), entry.principal())) {
      lastTags = new Tags(entry.principal(), key.subjects(entry.conversation(), entry.principal()));
    }
    return lastTags.names();
  }

  private void readOrNote(HistoryPage page, int skipped, Consumer<ConversationEvent> reader) {
    try {
      for (String sealed : page.events().stream().skip(skipped).toList()) {
        reader.accept(EventCodec.decode(headKey(), key.openBytes(headKey(), sealed)));
      }
    } catch (StoreException.Damaged e) {
      damage = e;
    }
  }

  private String headKey() {
    if (headKey == null) {
      headKey = HistoryPage.FOLDER + "/" + key.name("history", conversation);
    }
    return headKey;
  }
}
