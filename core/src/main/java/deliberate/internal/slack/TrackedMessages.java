package deliberate.internal.slack;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Approval;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoredFields;
import deliberate.internal.store.Transaction;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The messages in the store, through which processes agree who sends each and keep together to
 * Slack's rates.
 */
record TrackedMessages(Store store, Clock clock) {
  private static final String FOLDER = "slack-messages";
  private static final String PAUSES = "slack-pauses/";

  /** Longer than an attempt can take. If the sender dies, another takes over after this. */
  private static final Duration CLAIM = Duration.ofSeconds(90);

  /** Slack takes one post a second in a channel, and 50 updates a minute in a workspace. */
  private static final Duration BETWEEN_POSTS = Duration.ofSeconds(1);

  private static final Duration BETWEEN_UPDATES = Duration.ofMillis(1_200);

  /** How long after the approval's expiry time its message is still updated. */
  private static final Duration KEPT = Duration.ofDays(7);

  /** The stored text of each by its id, which {@link #parse} reads. */
  Map<String, String> all() {
    Map<String, String> all = new LinkedHashMap<>();
    store.forEach(FOLDER, all::put);
    return all;
  }

  static TrackedMessage parse(String id, String stored) {
    return TrackedMessage.parse(key(id), stored);
  }

  @Nullable TrackedMessage find(String id) {
    String stored = store.get(key(id));
    return stored == null ? null : parse(id, stored);
  }

  /** Returns the approval's message, which another process may have added first. */
  TrackedMessage add(Approval approval, String channel) {
    String id = approval.id();
    var added =
        new TrackedMessage(
            id,
            approval.created(),
            approval.expires(),
            channel,
            null,
            false,
            false,
            0,
            Instant.EPOCH);
    return store.transact(
        transaction -> {
          String stored = transaction.get(key(id));
          if (stored != null) {
            return parse(id, stored);
          }
          put(transaction, added);
          return added;
        });
  }

  /** What became of a claim. */
  enum Claim {
    GRANTED,
    /** Slack's rates leave no room for it yet. */
    TOO_SOON,
    /** Another process has dealt with it since it was read. */
    OUTDATED
  }

  /** Once it is granted, the caller must {@link #settle} the message. */
  Claim claim(TrackedMessage message) {
    return store.transact(
        transaction -> {
          Instant now = clock.instant();
          String stored = transaction.get(key(message.id()));
          if (stored == null || !parse(message.id(), stored).equals(message)) {
            return Claim.OUTDATED;
          }
          if (pausedUntil(transaction, methodKey(message)).isAfter(now)
              || pausedUntil(transaction, rateKey(message)).isAfter(now)) {
            return Claim.TOO_SOON;
          }
          pause(transaction, rateKey(message), gap(message));
          put(transaction, message.claimedUntil(now.plus(CLAIM)));
          return Claim.GRANTED;
        });
  }

  /**
   * Ends a claim.
   *
   * @param next null if nothing more will be sent for this approval
   * @param asked how long Slack asked not to be called; it may be zero
   */
  void settle(TrackedMessage claimed, @Nullable TrackedMessage next, Duration asked) {
    store.update(
        transaction -> {
          // Every transaction here reads in the same order, so none can deadlock.
          transaction.get(key(claimed.id()));
          pause(transaction, methodKey(claimed), asked);
          pause(transaction, rateKey(claimed), gap(claimed));
          if (next == null) {
            transaction.delete(key(claimed.id()));
          } else {
            put(transaction, next);
          }
          transaction.makeDurable();
        });
  }

  /** Forgets a message that was never posted, unless it has changed since it was read. */
  void drop(TrackedMessage message) {
    String key = key(message.id());
    store.changeIf(key, message.toJson(), Map.of(key, new Transaction.Change(null, null)));
  }

  /** The same for all messages that share a rate limit. */
  static String rateKey(TrackedMessage message) {
    String limited = message.ts() == null ? "channel " + message.channel() : "updates";
    return PAUSES + UUID.nameUUIDFromBytes(limited.getBytes(UTF_8));
  }

  private static String methodKey(TrackedMessage message) {
    return PAUSES + message.method().replace('.', '-').toLowerCase(Locale.ROOT);
  }

  private static Duration gap(TrackedMessage message) {
    return message.ts() == null ? BETWEEN_POSTS : BETWEEN_UPDATES;
  }

  private void pause(Transaction transaction, String key, Duration length) {
    Instant until = clock.instant().plus(length);
    if (!length.isZero() && until.isAfter(pausedUntil(transaction, key))) {
      transaction.put(key, StoredFields.document("until", until.toEpochMilli()), until);
    }
  }

  private static Instant pausedUntil(Transaction transaction, String key) {
    String stored = transaction.get(key);
    return stored == null ? Instant.EPOCH : StoredFields.parse(key, stored).time("until");
  }

  private static void put(Transaction transaction, TrackedMessage message) {
    transaction.put(key(message.id()), message.toJson(), message.expires().plus(KEPT));
  }

  private static String key(String id) {
    return FOLDER + "/" + id;
  }
}
