package deliberate.internal.console;

import deliberate.api.Approval;
import deliberate.internal.approval.AnswerRefusedException;
import deliberate.internal.approval.Approvers;
import deliberate.internal.config.ConsoleConfig.User;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.ErrorPageException;
import deliberate.internal.console.oidc.ProviderException;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.notice.Notices;
import deliberate.internal.slack.SlackApi.Posted;
import deliberate.internal.slack.SlackApp;
import deliberate.internal.slack.SlackException;
import deliberate.internal.slack.SlackMessage;
import deliberate.internal.store.StoreException;
import deliberate.internal.text.CallName;
import deliberate.internal.thread.DaemonThreads;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Takes the clicks on Approve and Reject in Slack. Slack wants a response within three seconds, so
 * the answer is given afterwards, and whoever clicked is told in the channel if it was not taken.
 */
final class SlackButtons {
  static final String PATH = "/slack/actions";

  private static final int MAX_AT_ONCE = 64;
  private static final long PATIENCE_MILLIS = 2_000;

  private final SlackApp slack;
  private final SlackMembers members;
  private final Approvers approvers;
  private final Notices notices;
  private final Semaphore room = new Semaphore(MAX_AT_ONCE);

  private record Click(String member, Posted message, String approvalId, boolean approves) {
    /** Null if the payload is not a click on one of the two buttons. */
    static @Nullable Click parse(String payload) {
      Object json;
      try {
        json = Json.parse(payload);
      } catch (JsonException e) {
        throw new ErrorPageException(400, "The request is malformed", "Its payload is not JSON.");
      }
      Object button = Json.at(json, "actions", 0, "action_id");
      return "block_actions".equals(Json.at(json, "type"))
              && (SlackMessage.APPROVE.equals(button) || SlackMessage.REJECT.equals(button))
              && Json.at(json, "user", "id") instanceof String member
              && Json.at(json, "container", "channel_id") instanceof String channel
              && Json.at(json, "container", "message_ts") instanceof String ts
              && Json.at(json, "actions", 0, "value") instanceof String id
          ? new Click(member, new Posted(channel, ts), id, SlackMessage.APPROVE.equals(button))
          : null;
    }
  }

  SlackButtons(SlackApp slack, SlackMembers members, Approvers approvers, Notices notices) {
    this.slack = slack;
    this.members = members;
    this.approvers = approvers;
    this.notices = notices;
  }

  void take(ConsoleExchange exchange) throws IOException {
    String signature = exchange.header("X-Slack-Signature");
    String timestamp = exchange.header("X-Slack-Request-Timestamp");
    String fault = slack.requests().fault(timestamp, signature, exchange.body());
    if (fault != null) {
      notices.warnOnce(fault, "a request to " + PATH + " was refused: " + fault);
      throw new ErrorPageException(403, "Slack did not sign this just now", "Nothing changed.");
    }
    Click click = Click.parse(exchange.field("payload"));
    if (click != null && !begin(click, signature)) {
      throw new ErrorPageException(409, "This request has come before", "Nothing changed.");
    }
    exchange.send("text/plain", "");
  }

  /** False for a replay. If the store is too slow to tell in time, one is dropped afterwards. */
  private boolean begin(Click click, String signature) {
    if (!room.tryAcquire()) {
      throw new ErrorPageException(503, "Too many clicks are under way", "Try again shortly.");
    }
    var isNew = new CompletableFuture<Boolean>();
    Runnable work =
        () -> {
          try {
            handle(click, signature, isNew);
          } catch (SlackException e) {
            notices.say("could not respond to a click in Slack: " + e.getMessage());
          } finally {
            room.release();
          }
        };
    DaemonThreads.of("deliberate: take a click from Slack", work).start();
    return isNew.completeOnTimeout(true, PATIENCE_MILLIS, TimeUnit.MILLISECONDS).join();
  }

  private void handle(Click click, String signature, CompletableFuture<Boolean> isNew)
      throws SlackException {
    String refusal;
    try {
      boolean first = slack.requests().isFirstSight(signature);
      isNew.complete(first);
      if (!first) {
        return;
      }
      refusal = answer(click);
    } catch (StoreException | SlackException | ProviderException e) {
      notices.say(
          "a click on %s in Slack failed: %s".formatted(click.approvalId(), e.getMessage()));
      tell(click, "The console could not take your answer; its output says why. Try again.");
      return;
    }
    if (refusal != null) {
      tell(click, "Your answer was not taken: " + refusal + ".");
    }
    slack.poster().refresh(click.approvalId(), click.message());
  }

  /** Returns why the answer was not taken, or null if it was. */
  private @Nullable String answer(Click click) throws SlackException {
    User user = members.find(click.member());
    if (user == null) {
      return members.advice(click.member(), click.approvalId());
    }
    Approval approval = approvers.inbox().find(click.approvalId());
    if (approval == null) {
      return "the console's store has no approval " + click.approvalId();
    }
    if (click.approves() && !SlackMessage.showsWhole(approval)) {
      return CallName.of(approval)
          + " is too long to show here, so read and approve it in the console";
    }
    try {
      approvers.answer(user, approval, click.approves(), null, null);
      return null;
    } catch (AnswerRefusedException e) {
      return e.getMessage();
    }
  }

  private void tell(Click click, String note) throws SlackException {
    slack.api().tell(click.message().channel(), click.member(), note);
  }
}
