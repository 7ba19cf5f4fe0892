package deliberate.internal.slack;

import deliberate.api.Approval;
import deliberate.api.Approval.State;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.approval.HoldOrigin;
import deliberate.internal.config.ApprovalsConfig;
import deliberate.internal.config.SlackConfig;
import deliberate.internal.slack.SlackApi.Posted;
import deliberate.internal.slack.TrackedMessages.Claim;
import deliberate.internal.store.StoreException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps Slack's messages in step with the approvals in the store. It compares the two in the
 * background, so no call waits for Slack, and it does not matter which process gave an answer.
 */
public final class SlackPoster {
  private static final Duration BETWEEN_LAST_ROUNDS = Duration.ofMillis(200);

  private final ApprovalsConfig approvals;
  private final SlackConfig config;
  private final SlackApi api;
  private final ApprovalInbox inbox;
  private final TrackedMessages tracked;
  private final Consumer<String> warnings;

  /** The pending approvals that have no channel, so that each is read only once. */
  private final Set<String> unrouted = ConcurrentHashMap.newKeySet();

  private volatile Queue<TrackedMessage> due = new ConcurrentLinkedQueue<>();

  /** What Slack has done and the store could not yet be told, which must not be sent again. */
  private @Nullable Runnable unsettled;

  SlackPoster(
      ApprovalsConfig approvals,
      SlackConfig config,
      SlackApi api,
      ApprovalInbox inbox,
      TrackedMessages tracked,
      Consumer<String> warnings) {
    this.approvals = approvals;
    this.config = config;
    this.api = api;
    this.inbox = inbox;
    this.tracked = tracked;
    this.warnings = warnings;
  }

  /** Brings a message that someone clicked up to date, if it is one that nothing else will. */
  public void refresh(String id, Posted place) throws SlackException {
    TrackedMessage known = tracked.find(id);
    Approval approval = inbox.find(id);
    if ((known == null || !place.equals(known.place()))
        && (approval == null || approval.state() != State.PENDING)) {
      api.update(place, render(id, approval, false));
    }
  }

  /** Works out which messages are missing or out of date. */
  void plan() {
    if (!tracked.store().exists()) {
      return;
    }
    // First, so that a hold that comes meanwhile is not taken for a closed approval.
    Map<String, String> stored = tracked.all();
    Set<String> pending = new HashSet<>(inbox.pendingIds());
    Set<String> approved = new HashSet<>(stored.isEmpty() ? List.of() : inbox.approvedIds());
    unrouted.retainAll(pending);
    Set<String> ids = new HashSet<>(pending);
    ids.removeAll(unrouted);
    ids.addAll(stored.keySet());
    Instant now = tracked.clock().instant();
    List<TrackedMessage> found = new ArrayList<>();
    try {
      StoreException.Damaged.passing(
          List.copyOf(ids),
          id -> {
            String text = stored.get(id);
            TrackedMessage message = text == null ? track(id) : TrackedMessages.parse(id, text);
            if (message == null || message.due().isAfter(now)) {
              return;
            }
            if (message.ts() == null && !pending.contains(id)) {
              tracked.drop(message);
            } else if (message.ts() == null
                || !(message.showsApproved() ? approved : pending).contains(id)) {
              found.add(message);
            }
          });
    } finally {
      found.sort(Comparator.comparing(TrackedMessage::created));
      due = new ConcurrentLinkedQueue<>(found);
    }
  }

  /** Sends the oldest message that is due under each of Slack's rate limits. */
  synchronized void send() {
    settle();
    Set<String> tried = new HashSet<>();
    for (Iterator<TrackedMessage> queue = due.iterator(); queue.hasNext(); ) {
      TrackedMessage message = queue.next();
      if (tried.add(TrackedMessages.rateKey(message))) {
        Claim claim = tracked.claim(message);
        if (claim != Claim.TOO_SOON) {
          queue.remove();
        }
        if (claim == Claim.GRANTED) {
          attempt(message);
          settle();
        }
      }
    }
  }

  /** For a process that is ending. */
  void finish(Duration patience) {
    long end = System.nanoTime() + patience.toNanos();
    try {
      plan();
      send();
      // A post that begins just before the process ends could not be noted in the store.
      while (!due.isEmpty() && end - System.nanoTime() > patience.toNanos() / 2) {
        LockSupport.parkNanos(BETWEEN_LAST_ROUNDS.toNanos());
        send();
      }
    } catch (StoreException outage) {
      // The approvals are still in the store.
    }
  }

  private @Nullable TrackedMessage track(String id) {
    Approval approval = inbox.find(id);
    if (approval == null) {
      return null;
    }
    String assignee = approval.request().hold().assignee();
    String chosen = inbox.origin(id).slackChannel();
    String channel = chosen == null ? config.channelFor(assignee) : chosen;
    if (channel != null) {
      return tracked.add(approval, channel);
    }
    unrouted.add(id);
    warnings.accept(
        "calls held for %s are not posted to Slack; add %s to approvals.slack.channels"
            .formatted(
                assignee == null ? "no assignee" : assignee,
                assignee == null ? "default" : "it or default"));
    return null;
  }

  private void attempt(TrackedMessage message) {
    Approval approval = inbox.find(message.id());
    State state = approval == null ? State.VOIDED : approval.state();
    Posted place = message.place();
    try {
      if (place != null) {
        api.update(place, render(message.id(), approval, false));
      } else if (state == State.PENDING) {
        warnOfLocalLinks();
        place = api.post(message.channel(), render(message.id(), approval, message.mayBePosted()));
      }
      boolean isOpen = state == State.PENDING || state == State.APPROVED;
      TrackedMessage next = isOpen && place != null ? message.showing(state, place) : null;
      unsettled = () -> tracked.settle(message, next, Duration.ZERO);
    } catch (SlackException e) {
      boolean givenUp = message.ts() != null && e.isUnchangeable;
      warnings.accept(
          "a Slack message in %s %s: %s"
              .formatted(
                  message.channel(),
                  givenUp ? "cannot be updated" : "will be tried again",
                  e.getMessage()));
      // While the approval is pending, forgetting its message would have another posted.
      TrackedMessage next =
          givenUp && state != State.PENDING ? null : message.failed(e, tracked.clock().instant());
      unsettled = () -> tracked.settle(message, next, e.pause);
    }
  }

  private void settle() {
    if (unsettled != null) {
      unsettled.run();
      unsettled = null;
    }
  }

  private SlackMessage render(String id, @Nullable Approval approval, boolean mayBeCopy) {
    if (approval == null) {
      return SlackMessage.note("Approval " + id + " is no longer in the store.");
    }
    HoldOrigin origin = inbox.origin(id);
    return SlackMessage.of(approval, inbox.progress(id), origin, approvals.link(id), mayBeCopy);
  }

  private void warnOfLocalLinks() {
    if (approvals.consoleUrl() == null) {
      warnings.accept(
          "links in Slack lead to "
              + ApprovalsConfig.LOCAL_CONSOLE
              + "; set approvals.console_url");
    }
  }
}
