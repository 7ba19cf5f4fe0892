package deliberate.internal.slack;

import deliberate.api.Approval.State;
import deliberate.internal.slack.SlackApi.Posted;
import deliberate.internal.store.StoredFields;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The message of one approval, from before it is posted until it shows that the approval is closed.
 *
 * @param channel as the config names it, and once it is posted as Slack does
 * @param ts null until it is posted
 * @param showsApproved whether it shows a yes, and no longer its buttons
 * @param mayBePosted whether a post was tried whose outcome is not known
 * @param due before this, a process is sending it or a retry must wait
 */
record TrackedMessage(
    String id,
    Instant created,
    Instant expires,
    String channel,
    @Nullable String ts,
    boolean showsApproved,
    boolean mayBePosted,
    long failures,
    Instant due) {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

  @Nullable Posted place() {
    return ts == null ? null : new Posted(channel, ts);
  }

  String method() {
    return ts == null ? SlackApi.POST : SlackApi.UPDATE;
  }

  TrackedMessage claimedUntil(Instant end) {
    return new TrackedMessage(
        id, created, expires, channel, ts, showsApproved, true, failures, end);
  }

  TrackedMessage showing(State state, Posted place) {
    boolean approved = state == State.APPROVED;
    return new TrackedMessage(
        id, created, expires, place.channel(), place.ts(), approved, false, 0, Instant.EPOCH);
  }

  /** Waiting for Slack's rate limit is not counted against the message. */
  TrackedMessage failed(SlackException cause, Instant now) {
    long count = cause.pause.isZero() ? failures + 1 : failures;
    long seconds = Math.min(1L << Math.min(failures, 20), LONGEST_WAIT.toSeconds());
    boolean unknown = mayBePosted || cause.mayHaveWorked;
    return new TrackedMessage(
        id, created, expires, channel, ts, showsApproved, unknown, count, now.plusSeconds(seconds));
  }

  String toJson() {
    return StoredFields.document(
        "id", id,
        "created", created.toEpochMilli(),
        "expires", expires.toEpochMilli(),
        "channel", channel,
        "ts", ts,
        "shows_approved", showsApproved,
        "may_be_posted", mayBePosted,
        "failures", failures,
        "due", due.toEpochMilli());
  }

  static TrackedMessage parse(String key, String stored) {
    StoredFields fields = StoredFields.parse(key, stored);
    return new TrackedMessage(
        fields.text("id"),
        fields.time("created"),
        fields.time("expires"),
        fields.text("channel"),
        fields.optionalText("ts"),
        fields.flag("shows_approved"),
        fields.flag("may_be_posted"),
        fields.number("failures"),
        fields.time("due"));
  }
}
