package deliberate.internal.history;

import deliberate.api.Principal;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.limit.LimitCharges;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.store.ErasureRequest;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.StoredFields;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One conversation's events in the store, encrypted, in one order for every process. The newest are
 * in a head document, which spills into numbered pages, so adding one costs the same however many
 * there are. Not safe for many threads.
 */
public final class StoredHistory {
  private static final int PAGE_CHARS = 8_000;
  private static final int MAX_UNSENT = 1_000;

  private final Store store;
  private final StoreKey key;
  private final String conversation;
  private final Clock clock;
  private final Deque<Unsent> unsent = new ArrayDeque<>();

  /** The nonces of the events that this object stored and has not yet read past. */
  private final Set<String> own = new HashSet<>();

  private boolean lostSome;
  private String readingId = "";
  private long nextPage;
  private int nextEvent;

  private record Unsent(
      ConversationEvent event, @Nullable String conversation, @Nullable Principal who) {}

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
   * Stores an event that the reader has already. If this throws, it is kept for {@link #flush}.
   *
   * @param conversationId with {@code who}, what an erasure finds it by
   */
  public void add(
      ConversationEvent event, @Nullable String conversationId, @Nullable Principal who) {
    if (unsent.size() < MAX_UNSENT) {
      unsent.add(new Unsent(event, conversationId, who));
    } else {
      lostSome = true;
    }
    flush();
  }

  /**
   * Hands over the events that others have added since the last time.
   *
   * @throws StoreException if some cannot be had, so that no rule judges on a part
   */
  public void catchUp(Consumer<ConversationEvent> reader) {
    flush();
    String head = headKey();
    HistoryPage newest = HistoryPage.parse(head, store.get(head));
    if (newest.incomplete()) {
      throw new StoreException("a part of this conversation's history was lost in an outage");
    }
    if (!newest.id().equals(readingId)) {
      readingId = newest.id();
      nextPage = 0;
      nextEvent = 0;
    }
    for (; nextPage < newest.number(); nextPage++, nextEvent = 0) {
      String stored = store.get(HistoryPage.key(head, nextPage));
      if (stored == null) {
        throw new StoreException("the start of this conversation's history has expired");
      }
      read(head, HistoryPage.parse(head, stored), reader);
    }
    read(head, newest, reader);
  }

  private void read(String head, HistoryPage page, Consumer<ConversationEvent> reader) {
    // The head is behind us only if the store was put back to an earlier state.
    if (page.number() < nextPage || page.events().size() < nextEvent) {
      nextPage = page.number();
      nextEvent = 0;
    }
    for (; nextEvent < page.events().size(); nextEvent++) {
      String sealed = page.events().get(nextEvent);
      if (!own.remove(nonce(sealed))) {
        reader.accept(decode(head, key.open(head, sealed)));
      }
    }
  }

  public void flush() {
    if (unsent.isEmpty()) {
      return;
    }
    String head = headKey();
    List<String> sealed = new ArrayList<>();
    Set<String> tags = new HashSet<>();
    for (Unsent one : unsent) {
      sealed.add(key.seal(head, encode(one.event())));
      tags.addAll(
          HistoryPage.tags(key, one.conversation(), one.who() == null ? null : one.who().id()));
    }
    Instant now = clock.instant();
    Instant keepUntil = now.plus(LimitCharges.CONVERSATION_LIFE);
    store.update(
        transaction -> {
          HistoryPage grown =
              HistoryPage.parse(head, transaction.get(head)).plus(sealed, tags, lostSome, now);
          String json = grown.toJson();
          if (json.length() > PAGE_CHARS) {
            transaction.put(HistoryPage.key(head, grown.number()), json, keepUntil);
            json = grown.next().toJson();
          }
          transaction.put(head, json, keepUntil);
        });
    unsent.clear();
    sealed.forEach(event -> own.add(nonce(event)));
  }

  private static String nonce(String sealed) {
    return sealed.substring(0, Math.min(16, sealed.length()));
  }

  private String headKey() {
    return HistoryPage.FOLDER + "/" + key.name("history", conversation);
  }

  private static String encode(ConversationEvent event) {
    JsonWriter json = StoredFields.begin();
    if (event instanceof ConversationEvent.Called call) {
      json.field("tool", call.tool())
          .field("server_name", call.serverName())
          .field("args", Json.write(call.args()))
          .field("status", call.status())
          .field("id", call.id());
    } else if (event instanceof ConversationEvent.Returned result) {
      json.field("tool", result.tool()).field("text", result.text());
    } else if (event instanceof ConversationEvent.Told told) {
      json.field("text", told.text());
    }
    return json.end().toString();
  }

  private static ConversationEvent decode(String key, String stored) {
    StoredFields fields = StoredFields.parse(key, stored);
    String tool = fields.optionalText("tool");
    Map<String, @Nullable Object> args = fields.optionalEmbedded("args");
    if (tool == null) {
      return new ConversationEvent.Told(fields.text("text"));
    }
    return args == null
        ? new ConversationEvent.Returned(tool, fields.text("text"))
        : new ConversationEvent.Called(
            tool,
            fields.optionalText("server_name"),
            args,
            fields.text("status"),
            fields.optionalText("id"));
  }
}
