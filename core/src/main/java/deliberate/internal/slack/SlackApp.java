package deliberate.internal.slack;

import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.config.ApprovalsConfig;
import deliberate.internal.config.SlackConfig;
import deliberate.internal.store.Store;
import deliberate.internal.thread.BackgroundTasks;
import deliberate.internal.thread.DaemonThreads;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The parts that {@code approvals.slack} turns on. */
public record SlackApp(
    SlackConfig config, SlackApi api, SlackPoster poster, SlackRequests requests) {

  /** Null if the config has no such section. It connects to nothing. */
  public static @Nullable SlackApp of(
      ApprovalsConfig approvals,
      Store store,
      ApprovalInbox inbox,
      Clock clock,
      Consumer<String> warnings) {
    SlackConfig config = approvals.slack();
    if (config == null) {
      return null;
    }
    var api = new SlackApi(config);
    var tracked = new TrackedMessages(store, clock);
    return new SlackApp(
        config,
        api,
        new SlackPoster(approvals, config, api, inbox, tracked, warnings),
        new SlackRequests(config.signingSecret(), store, clock));
  }

  public void start(BackgroundTasks background) {
    background.repeat("find the Slack messages that are due", 500, 20, poster::plan);
    background.repeat("send Slack messages", 200, 0, poster::send);
  }

  /** Sends what it can in the time. The rest is left to any process that shares the store. */
  public void finish(Duration patience) {
    DaemonThreads.runFor(
        "deliberate: send the last Slack messages", patience, () -> poster.finish(patience));
  }
}
