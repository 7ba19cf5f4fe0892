package deliberate.internal.event;

import deliberate.internal.config.ApprovalsConfig;
import deliberate.internal.erasure.ErasedValue;
import deliberate.internal.erasure.JsonShape;
import deliberate.internal.store.FolderRewrite;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.StoredCounter;
import deliberate.internal.store.StoredFields;
import deliberate.internal.store.Transaction;
import deliberate.internal.thread.DaemonThreads;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Webhook events that are still to be sent. One is stored in the transaction that causes it, so a
 * crash loses none, and any process that shares the store may send it.
 */
public final class WebhookOutbox {
  private static final int MAX_QUEUED = 10_000;

  /** Seconds before each further attempt; about a day in all. */
  private static final int[] BACKOFF = {1, 2, 5, 15, 60, 300, 1_800, 7_200, 18_000, 57_600};

  /** Longer than an attempt can take. If the sender dies, another takes over after this. */
  private static final Duration LEASE = Duration.ofSeconds(45);

  private static final String FOLDER = "outbox";
  private static final StoredCounter QUEUED = new StoredCounter("counts/outbox");
  private static final StoredCounter SERIAL = new StoredCounter("counts/events");

  private final Store store;
  private final Webhook webhook;
  private final Clock clock;
  private final Consumer<String> warnings;

  /** What this process last saw, so that it rereads a long queue only when there is cause. */
  private @Nullable String seenSerial;

  private Instant nextDue = Instant.MAX;
  private Instant pausedUntil = Instant.MIN;

  private record QueuedEvent(String id, String body, long attempts, Instant due) {
    static QueuedEvent parse(String key, String stored) {
      StoredFields fields = StoredFields.parse(key, stored);
      return new QueuedEvent(
          fields.text("id"), fields.text("body"), fields.number("attempts"), fields.time("due"));
    }

    String toJson() {
      return StoredFields.document(
          "id", id, "body", body, "attempts", attempts, "due", due.toEpochMilli());
    }
  }

  public WebhookOutbox(
      Store store, ApprovalsConfig.Webhook config, Clock clock, Consumer<String> warnings) {
    this.store = store;
    this.webhook = new Webhook(config, "approvals.webhook");
    this.clock = clock;
    this.warnings = warnings;
  }

  /** Queues an event, which is JSON, in the transaction that causes it. */
  public void add(Transaction transaction, String body) {
    if (QUEUED.get(transaction) >= MAX_QUEUED) {
      warnings.accept(MAX_QUEUED + " webhook events are waiting, so new ones are dropped");
      return;
    }
    QUEUED.add(transaction, 1);
    SERIAL.add(transaction, 1);
    transaction.put(
        String.format(Locale.ROOT, "%s/%016d", FOLDER, SERIAL.get(transaction)),
        new QueuedEvent("msg_" + StoreKey.randomHex(12), body, 0, Instant.EPOCH).toJson(),
        null);
  }

  /** Replaces a value in the events that are still to be sent, and returns in how many. */
  public static long erase(Store store, ErasedValue value, boolean dryRun) {
    JsonShape shape =
        JsonShape.of(
            """
            type timestamp link data.id data.state data.created data.expires data.tool data.rule
            data.run_id data.decision_id data.outcome_status
            """,
            "data.arguments");
    FolderRewrite.Edit edit =
        (key, stored) -> {
          QueuedEvent was = QueuedEvent.parse(key, stored);
          var left =
              new QueuedEvent(was.id, value.erasedFrom(was.body, shape), was.attempts, was.due);
          return left.equals(was) ? null : new Transaction.Change(left.toJson(), null);
        };
    return FolderRewrite.apply(store, FOLDER, dryRun, edit).size();
  }

  /** Makes one attempt at each event that is due, oldest first. */
  public synchronized void deliver() {
    if (isPaused()) {
      return;
    }
    String serial = store.get(SERIAL.key());
    if (serial == null || (serial.equals(seenSerial) && clock.instant().isBefore(nextDue))) {
      return;
    }
    Instant earliest = Instant.MAX;
    for (Map.Entry<String, String> entry : store.list(FOLDER, MAX_QUEUED).entrySet()) {
      String key = FOLDER + "/" + entry.getKey();
      Instant due = QueuedEvent.parse(key, entry.getValue()).due();
      if (!due.isAfter(clock.instant()) && !isPaused()) {
        due = attempt(key);
      }
      earliest = due.isBefore(earliest) ? due : earliest;
    }
    seenSerial = serial;
    nextDue = earliest;
  }

  /** Delivers what it can in the time. The rest stays for any process that shares the store. */
  public void deliverFor(long millis) {
    Thread sender = DaemonThreads.of("deliberate: send the last webhook events", this::deliverLast);
    sender.start();
    try {
      sender.join(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void deliverLast() {
    try {
      deliver();
    } catch (StoreException outage) {
      // The events are still in the store.
    }
  }

  private boolean isPaused() {
    return clock.instant().isBefore(pausedUntil);
  }

  /** Returns when this event next needs a look. */
  private Instant attempt(String key) {
    var event = store.<@Nullable QueuedEvent>transact(transaction -> lease(transaction, key));
    if (event == null) {
      return clock.instant().plusSeconds(1);
    }
    QueuedEvent retry = send(event);
    store.update(
        transaction -> {
          if (transaction.get(key) == null) {
            return;
          }
          if (retry == null) {
            QUEUED.add(transaction, -1);
            transaction.delete(key);
          } else {
            transaction.put(key, retry.toJson(), null);
          }
        });
    return retry == null ? Instant.MAX : retry.due();
  }

  private @Nullable QueuedEvent lease(Transaction transaction, String key) {
    String stored = transaction.get(key);
    QueuedEvent event = stored == null ? null : QueuedEvent.parse(key, stored);
    Instant now = clock.instant();
    if (event == null || event.due().isAfter(now)) {
      return null;
    }
    var leased = new QueuedEvent(event.id(), event.body(), event.attempts(), now.plus(LEASE));
    transaction.put(key, leased.toJson(), null);
    return leased;
  }

  /** Returns the event to try later, or null if it is done with. */
  private @Nullable QueuedEvent send(QueuedEvent event) {
    try {
      webhook.post(event.id(), event.body(), clock.instant());
      return null;
    } catch (IOException e) {
      Duration pause = Duration.ZERO;
      if (e instanceof Webhook.Declined declined) {
        if (declined.gone) {
          String fix = "; change approvals.webhook.url";
          warnings.accept("a webhook event was dropped, since " + e.getMessage() + fix);
          return null;
        }
        pause = declined.pause;
        pausedUntil = pause.isZero() ? Instant.MIN : clock.instant().plus(pause);
      }
      if (event.attempts() >= BACKOFF.length) {
        warnings.accept("a webhook event was dropped after a day of attempts: " + e.getMessage());
        return null;
      }
      warnings.accept("a webhook event will be sent again: " + e.getMessage());
      long millis =
          BACKOFF[(int) event.attempts()] * ThreadLocalRandom.current().nextLong(900, 1100);
      Instant due = clock.instant().plusMillis(Math.max(millis, pause.toMillis()));
      return new QueuedEvent(event.id(), event.body(), event.attempts() + 1, due);
    }
  }
}
